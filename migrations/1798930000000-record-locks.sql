CREATE TABLE record_locks (
  execution_id uuid NOT NULL,
  records text[] NOT NULL,
  attempt_count integer NOT NULL,
  waits_for uuid,
  CONSTRAINT record_locks_pkey PRIMARY KEY (execution_id),
  CONSTRAINT record_locks_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES executions(id) ON DELETE CASCADE
);
CREATE INDEX record_locks_by_record ON record_locks USING gin (records) WITH (fastupdate = off);
