CREATE TABLE users (
  id uuid NOT NULL,
  seq BIGSERIAL NOT NULL,
  created_at timestamptz NOT NULL,
  email text NOT NULL,
  is_admin boolean NOT NULL,
  disabled boolean NOT NULL DEFAULT false,
  password_hash text,
  timezone text NOT NULL,
  notify_on_errors boolean NOT NULL,
  notification_email text,
  delivery_quota integer,
  CONSTRAINT users_pkey PRIMARY KEY (id)
);
CREATE UNIQUE INDEX users_by_email ON users (email);

CREATE TABLE api_keys (
  id uuid NOT NULL,
  seq BIGSERIAL NOT NULL,
  created_at timestamptz NOT NULL,
  user_id uuid NOT NULL,
  name text NOT NULL,
  hash bytea NOT NULL,
  CONSTRAINT api_keys_pkey PRIMARY KEY (id)
);
CREATE UNIQUE INDEX api_keys_by_hash ON api_keys (hash);
CREATE INDEX api_keys_by_user ON api_keys (user_id, seq);

CREATE TABLE tickets (
  hash bytea NOT NULL,
  user_id uuid NOT NULL,
  purpose text NOT NULL,
  expires_at timestamptz NOT NULL,
  CONSTRAINT tickets_pkey PRIMARY KEY (hash)
);
CREATE INDEX tickets_by_user ON tickets (user_id);

CREATE TABLE bundles (
  id uuid NOT NULL,
  seq BIGSERIAL NOT NULL,
  created_at timestamptz NOT NULL,
  user_id uuid NOT NULL,
  name text NOT NULL,
  version integer NOT NULL,
  trigger_type text NOT NULL,
  concurrency integer NOT NULL,
  uses uuid array NOT NULL,
  status text NOT NULL,
  stop_reason text,
  started_at timestamptz,
  starts integer NOT NULL DEFAULT '0',
  weekly_check_from timestamptz,
  penalty_points integer NOT NULL,
  penalty_frozen_until timestamptz,
  stepped_back boolean NOT NULL,
  webhook_hash bytea NOT NULL,
  sealed_webhook_token bytea NOT NULL,
  next_poll_at timestamptz,
  next_run_at timestamptz,
  empty_polls json,
  deleted_at timestamptz,
  CONSTRAINT bundles_pkey PRIMARY KEY (id)
);
CREATE UNIQUE INDEX bundles_by_webhook ON bundles (webhook_hash);
CREATE INDEX bundles_by_next_poll ON bundles (next_poll_at) WHERE next_poll_at IS NOT NULL;
CREATE INDEX bundles_by_next_run ON bundles (next_run_at) WHERE next_run_at IS NOT NULL;
CREATE INDEX bundles_deleted ON bundles (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX bundles_by_user ON bundles (user_id, seq);

CREATE TABLE bundle_versions (
  bundle_id uuid NOT NULL,
  version integer NOT NULL,
  sealed bytea NOT NULL,
  CONSTRAINT bundle_versions_pkey PRIMARY KEY (bundle_id, version)
);

CREATE TABLE bundle_history (
  id uuid NOT NULL,
  seq BIGSERIAL NOT NULL,
  created_at timestamptz NOT NULL,
  bundle_id uuid NOT NULL,
  change json NOT NULL,
  CONSTRAINT bundle_history_pkey PRIMARY KEY (id)
);
CREATE INDEX bundle_history_by_age ON bundle_history (created_at);
CREATE INDEX bundle_history_by_bundle ON bundle_history (bundle_id, seq);

CREATE TABLE connections (
  id uuid NOT NULL,
  seq BIGSERIAL NOT NULL,
  created_at timestamptz NOT NULL,
  user_id uuid NOT NULL,
  name text NOT NULL,
  kind text NOT NULL,
  version integer NOT NULL,
  sealed bytea NOT NULL,
  status text NOT NULL,
  error json,
  sealed_tokens bytea,
  token_round integer NOT NULL DEFAULT '0',
  token_error json,
  refresh_claim uuid,
  refresh_claimed_at timestamptz,
  CONSTRAINT connections_pkey PRIMARY KEY (id)
);
CREATE INDEX connections_by_user ON connections (user_id, seq);

CREATE TABLE pending_authorizations (
  state_hash bytea NOT NULL,
  connection_id uuid NOT NULL,
  sealed bytea NOT NULL,
  expires_at timestamptz NOT NULL,
  CONSTRAINT pending_authorizations_pkey PRIMARY KEY (state_hash)
);
CREATE INDEX pending_authorizations_by_connection ON pending_authorizations (connection_id);

CREATE TABLE connection_paces (
  connection_id uuid NOT NULL,
  pace json NOT NULL,
  CONSTRAINT connection_paces_pkey PRIMARY KEY (connection_id)
);

CREATE TABLE endpoints (
  id uuid NOT NULL,
  seq BIGSERIAL NOT NULL,
  created_at timestamptz NOT NULL,
  user_id uuid NOT NULL,
  name text NOT NULL,
  sealed bytea NOT NULL,
  events text array NOT NULL,
  status text NOT NULL,
  consecutive_failures integer NOT NULL,
  CONSTRAINT endpoints_pkey PRIMARY KEY (id)
);
CREATE INDEX endpoints_by_user ON endpoints (user_id, seq);

CREATE TABLE endpoint_events (
  id uuid NOT NULL,
  seq BIGSERIAL NOT NULL,
  created_at timestamptz NOT NULL,
  endpoint_id uuid NOT NULL,
  data text NOT NULL,
  sealed bytea,
  status text NOT NULL,
  attempts integer NOT NULL DEFAULT '0',
  sealed_headers bytea,
  due_at timestamptz,
  finished_at timestamptz,
  claim uuid,
  CONSTRAINT endpoint_events_pkey PRIMARY KEY (id)
);
CREATE INDEX endpoint_events_by_age ON endpoint_events (finished_at) WHERE finished_at IS NOT NULL;
CREATE INDEX endpoint_events_due ON endpoint_events (endpoint_id, due_at, seq) WHERE due_at IS NOT NULL;
CREATE INDEX endpoint_events_undelivered ON endpoint_events (endpoint_id, status, seq) WHERE status <> 'delivered';
CREATE INDEX endpoint_events_by_endpoint ON endpoint_events (endpoint_id, seq);

CREATE TABLE endpoint_calls (
  id uuid NOT NULL,
  seq BIGSERIAL NOT NULL,
  created_at timestamptz NOT NULL,
  endpoint_id uuid NOT NULL,
  data text NOT NULL,
  event_id uuid NOT NULL,
  attempt integer NOT NULL,
  test boolean NOT NULL,
  ok boolean NOT NULL,
  duration_ms integer NOT NULL,
  CONSTRAINT endpoint_calls_pkey PRIMARY KEY (id)
);
CREATE INDEX endpoint_calls_by_age ON endpoint_calls (created_at);
CREATE INDEX endpoint_calls_failed ON endpoint_calls (endpoint_id, seq) WHERE NOT ok;
CREATE INDEX endpoint_calls_by_endpoint ON endpoint_calls (endpoint_id, seq);

CREATE TABLE usage_days (
  user_id uuid NOT NULL,
  date text NOT NULL,
  used integer NOT NULL,
  CONSTRAINT usage_days_pkey PRIMARY KEY (user_id, date)
);

CREATE TABLE quota_notices (
  user_id uuid NOT NULL,
  month text NOT NULL,
  quota integer NOT NULL,
  CONSTRAINT quota_notices_pkey PRIMARY KEY (user_id, month, quota)
);

CREATE TABLE noon_schedules (
  user_id uuid NOT NULL,
  timezone text NOT NULL,
  next_noon_at timestamptz NOT NULL,
  last_date text,
  CONSTRAINT noon_schedules_pkey PRIMARY KEY (user_id)
);
CREATE INDEX noon_schedules_by_next_noon ON noon_schedules (next_noon_at);

CREATE TABLE activity (
  bundle_id uuid NOT NULL,
  quarter timestamptz NOT NULL,
  starts integer NOT NULL,
  failed_executions integer NOT NULL,
  sound_executions integer NOT NULL,
  errors integer NOT NULL,
  good_requests integer NOT NULL,
  CONSTRAINT activity_pkey PRIMARY KEY (bundle_id, quarter, starts)
);

CREATE TABLE executions (
  id uuid NOT NULL,
  bundle_id uuid NOT NULL,
  user_id uuid NOT NULL,
  seq BIGSERIAL NOT NULL,
  created_at timestamptz NOT NULL,
  finished_at timestamptz,
  due_at timestamptz,
  step_clock timestamptz,
  claim uuid,
  version integer,
  first_version integer,
  attempt_count integer NOT NULL DEFAULT '0',
  resent_after integer NOT NULL DEFAULT '0',
  size integer NOT NULL,
  ready boolean NOT NULL,
  reached_end boolean NOT NULL DEFAULT false,
  is_failed_poll boolean NOT NULL DEFAULT false,
  status text NOT NULL,
  error_type text,
  error_step text,
  error_message text,
  failed_after json,
  CONSTRAINT executions_pkey PRIMARY KEY (id)
);
CREATE INDEX executions_by_due_time ON executions (due_at) WHERE due_at IS NOT NULL AND NOT ready;
CREATE INDEX executions_ready ON executions (bundle_id, seq) WHERE ready;
CREATE INDEX executions_by_user ON executions (user_id, status, created_at, seq) WHERE status NOT IN ('queued', 'running');
CREATE INDEX executions_by_bundle ON executions (bundle_id, status, created_at, seq);

CREATE TABLE events (
  execution_id uuid NOT NULL,
  data text NOT NULL,
  sealed bytea,
  CONSTRAINT events_pkey PRIMARY KEY (execution_id)
);

CREATE TABLE attempts (
  execution_id uuid NOT NULL,
  data text NOT NULL,
  sealed bytea,
  number integer NOT NULL,
  duration_ms integer NOT NULL,
  started_at timestamptz NOT NULL,
  step_key text NOT NULL,
  cause text NOT NULL,
  sequel text NOT NULL,
  CONSTRAINT attempts_pkey PRIMARY KEY (execution_id, number)
);

CREATE TABLE error_reports (
  id BIGSERIAL NOT NULL,
  user_id uuid NOT NULL,
  source_id uuid NOT NULL,
  endpoint_name text,
  execution_id uuid NOT NULL,
  arrived_at timestamptz NOT NULL,
  occurred_at timestamptz NOT NULL,
  resends_used_up boolean NOT NULL,
  step_key text NOT NULL,
  type text NOT NULL,
  message text NOT NULL,
  CONSTRAINT error_reports_pkey PRIMARY KEY (id)
);
CREATE INDEX error_reports_curable ON error_reports (execution_id) WHERE resends_used_up;
CREATE INDEX error_reports_by_time ON error_reports (occurred_at, user_id);
CREATE INDEX error_reports_by_user ON error_reports (user_id, occurred_at);

CREATE TABLE digest_marks (
  user_id uuid NOT NULL,
  hour timestamptz NOT NULL,
  CONSTRAINT digest_marks_pkey PRIMARY KEY (user_id)
);

CREATE TABLE notifications (
  id uuid NOT NULL,
  seq BIGSERIAL NOT NULL,
  created_at timestamptz NOT NULL,
  user_id uuid NOT NULL,
  notice json NOT NULL,
  read boolean NOT NULL,
  mail json,
  CONSTRAINT notifications_pkey PRIMARY KEY (id)
);
CREATE INDEX notifications_by_age ON notifications (created_at);
CREATE INDEX notifications_by_user ON notifications (user_id, seq);

CREATE TABLE outbox (
  id uuid NOT NULL,
  created_at timestamptz NOT NULL,
  recipient text NOT NULL,
  subject text NOT NULL,
  text text NOT NULL,
  html text NOT NULL,
  tries integer NOT NULL,
  next_try_at timestamptz NOT NULL,
  claim uuid,
  CONSTRAINT outbox_pkey PRIMARY KEY (id)
);
CREATE INDEX outbox_by_next_try ON outbox (next_try_at);

CREATE TABLE processes (
  id uuid NOT NULL,
  pool_id text NOT NULL,
  heartbeat_at timestamptz NOT NULL,
  CONSTRAINT processes_pkey PRIMARY KEY (id)
);

CREATE TABLE leases (
  kind text NOT NULL,
  key text NOT NULL,
  process_id uuid NOT NULL,
  CONSTRAINT leases_pkey PRIMARY KEY (kind, key)
);
CREATE INDEX leases_by_process ON leases (process_id);

CREATE TABLE key_check (
  is_only boolean NOT NULL,
  sealed bytea NOT NULL,
  CONSTRAINT key_check_pkey PRIMARY KEY (is_only)
);

CREATE TABLE bulk_resends (
  id uuid NOT NULL,
  seq BIGSERIAL NOT NULL,
  created_at timestamptz NOT NULL,
  user_id uuid NOT NULL,
  bundle_id uuid,
  per_second integer NOT NULL,
  total integer NOT NULL,
  resent integer NOT NULL,
  skipped_because json NOT NULL,
  cancelled boolean NOT NULL,
  next_batch_at timestamptz,
  CONSTRAINT bulk_resends_pkey PRIMARY KEY (id)
);
CREATE INDEX bulk_resends_by_next_batch ON bulk_resends (next_batch_at) WHERE next_batch_at IS NOT NULL;
CREATE INDEX bulk_resends_by_user ON bulk_resends (user_id, seq);

CREATE TABLE bulk_resend_items (
  resend_id uuid NOT NULL,
  seq bigint NOT NULL,
  execution_id uuid NOT NULL,
  CONSTRAINT bulk_resend_items_pkey PRIMARY KEY (resend_id, seq)
);

CREATE TABLE poll_states (
  bundle_id uuid NOT NULL,
  claim uuid,
  requested boolean NOT NULL DEFAULT false,
  cause text NOT NULL DEFAULT 'first',
  last_poll_at timestamptz,
  last_error_type text,
  failed_in_row integer NOT NULL DEFAULT '0',
  failed_in_series integer NOT NULL DEFAULT '0',
  retry_after_ms integer NOT NULL DEFAULT '0',
  source bytea,
  past_first_poll boolean NOT NULL DEFAULT false,
  has_gap boolean NOT NULL DEFAULT false,
  sealed_cursor bytea,
  CONSTRAINT poll_states_pkey PRIMARY KEY (bundle_id)
);

CREATE TABLE seen_items (
  bundle_id uuid NOT NULL,
  hash bytea NOT NULL,
  CONSTRAINT seen_items_pkey PRIMARY KEY (bundle_id, hash)
);

CREATE TABLE event_ids (
  bundle_id uuid NOT NULL,
  hash bytea NOT NULL,
  execution_id uuid NOT NULL,
  CONSTRAINT event_ids_pkey PRIMARY KEY (bundle_id, hash)
);
ALTER TABLE api_keys ADD CONSTRAINT api_keys_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE tickets ADD CONSTRAINT tickets_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE bundles ADD CONSTRAINT bundles_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE bundle_versions ADD CONSTRAINT bundle_versions_bundle_id_fkey FOREIGN KEY (bundle_id) REFERENCES bundles(id) ON DELETE CASCADE;
ALTER TABLE bundle_history ADD CONSTRAINT bundle_history_bundle_id_fkey FOREIGN KEY (bundle_id) REFERENCES bundles(id) ON DELETE CASCADE;
ALTER TABLE connections ADD CONSTRAINT connections_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE pending_authorizations ADD CONSTRAINT pending_authorizations_connection_id_fkey FOREIGN KEY (connection_id) REFERENCES connections(id) ON DELETE CASCADE;
ALTER TABLE connection_paces ADD CONSTRAINT connection_paces_connection_id_fkey FOREIGN KEY (connection_id) REFERENCES connections(id) ON DELETE CASCADE;
ALTER TABLE endpoints ADD CONSTRAINT endpoints_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE endpoint_events ADD CONSTRAINT endpoint_events_endpoint_id_fkey FOREIGN KEY (endpoint_id) REFERENCES endpoints(id) ON DELETE CASCADE;
ALTER TABLE endpoint_calls ADD CONSTRAINT endpoint_calls_endpoint_id_fkey FOREIGN KEY (endpoint_id) REFERENCES endpoints(id) ON DELETE CASCADE;
ALTER TABLE usage_days ADD CONSTRAINT usage_days_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE quota_notices ADD CONSTRAINT quota_notices_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE noon_schedules ADD CONSTRAINT noon_schedules_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE activity ADD CONSTRAINT activity_bundle_id_fkey FOREIGN KEY (bundle_id) REFERENCES bundles(id) ON DELETE CASCADE;
ALTER TABLE notifications ADD CONSTRAINT notifications_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE outbox ADD CONSTRAINT outbox_id_fkey FOREIGN KEY (id) REFERENCES notifications(id);
ALTER TABLE leases ADD CONSTRAINT leases_process_id_fkey FOREIGN KEY (process_id) REFERENCES processes(id);
ALTER TABLE bulk_resends ADD CONSTRAINT bulk_resends_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE bulk_resend_items ADD CONSTRAINT bulk_resend_items_resend_id_fkey FOREIGN KEY (resend_id) REFERENCES bulk_resends(id) ON DELETE CASCADE;
ALTER TABLE poll_states ADD CONSTRAINT poll_states_bundle_id_fkey FOREIGN KEY (bundle_id) REFERENCES bundles(id) ON DELETE CASCADE;
ALTER TABLE seen_items ADD CONSTRAINT seen_items_bundle_id_fkey FOREIGN KEY (bundle_id) REFERENCES bundles(id) ON DELETE CASCADE;
ALTER TABLE event_ids ADD CONSTRAINT event_ids_bundle_id_fkey FOREIGN KEY (bundle_id) REFERENCES bundles(id) ON DELETE CASCADE;
