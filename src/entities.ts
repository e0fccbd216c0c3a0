import { ApiKey } from './accounts/api-key.entity.js';
import { Ticket } from './accounts/sign-in/ticket.entity.js';
import { User } from './accounts/user.entity.js';
import { Membership, Workspace } from './accounts/workspace.entity.js';
import { App, AppPart } from './apps/registry/app.entity.js';
import { AuditEntry } from './audit/audit-entry.entity.js';
import { Batch, BatchItem } from './batches/batch.entity.js';
import { Bundle, BundleVersion } from './bundles/bundle.entity.js';
import { HistoryEntry } from './bundles/history.entity.js';
import { TriggerStateRow } from './bundles/trigger-state.entity.js';
import { Call } from './calls/call.entity.js';
import { Connection } from './connections/connection.entity.js';
import { PendingAuthorization } from './connections/oauth/authorization.entity.js';
import { ConnectionPace } from './connections/pace/pace.entity.js';
import { Endpoint, EndpointCall, EndpointEvent, QuotaNotice, UsageDay } from './endpoints/endpoint.entity.js';
import { ActivityCount, NoonSchedule } from './health-checks/health.entity.js';
import { SilenceWatch } from './health-checks/silence.entity.js';
import { Execution, StoredAttempt, StoredEvent } from './journal/execution.entity.js';
import { RecordLock } from './journal/record-lock.entity.js';
import { Resumption } from './journal/resumption.entity.js';
import { DigestMark, ErrorReport } from './notifications/error-report.entity.js';
import { Notification, OutboxMail } from './notifications/notification.entity.js';
import { Subscriber } from './notifications/subscriber.entity.js';
import type { EntityClass } from './platform/database/database.js';
import { FileChunk, FileRow } from './platform/files/file.entity.js';
import { WorkerRow } from './platform/queue/worker.entity.js';
import { KeyCheck } from './platform/secrets/key-check.js';
import { StoredReply } from './replies/reply.entity.js';
import { BulkResend, BulkResendItem } from './runner/bulk-resend.entity.js';
import { Store, StoreEntry } from './store/store.entity.js';
import { Invitation } from './teams/invitations/invitation.entity.js';
import { MoveStop } from './teams/moves/move-stop.entity.js';
import { Subscription } from './triggers/app/subscription.entity.js';
import { PollState, SeenItem } from './triggers/polling/poll.entity.js';
import { EventId } from './triggers/webhooks/event-id.entity.js';
import { CaughtEvent, ListenerRow } from './triggers/webhooks/listener.entity.js';
import { VariableSet } from './variables/variable-set.entity.js';

export const ENTITIES: EntityClass[] = [
  WorkerRow,
  Resumption,
  RecordLock,
  VariableSet,
  Store,
  StoreEntry,
  Batch,
  BatchItem,
  StoredReply,
  Call,
  KeyCheck,
  FileRow,
  FileChunk,
  User,
  Workspace,
  Membership,
  Invitation,
  AuditEntry,
  ApiKey,
  Ticket,
  Connection,
  PendingAuthorization,
  ConnectionPace,
  App,
  AppPart,
  Bundle,
  BundleVersion,
  TriggerStateRow,
  HistoryEntry,
  MoveStop,
  Execution,
  StoredEvent,
  StoredAttempt,
  BulkResend,
  BulkResendItem,
  Notification,
  Subscriber,
  OutboxMail,
  ErrorReport,
  DigestMark,
  NoonSchedule,
  ActivityCount,
  SilenceWatch,
  Endpoint,
  EndpointEvent,
  EndpointCall,
  UsageDay,
  QuotaNotice,
  Subscription,
  EventId,
  ListenerRow,
  CaughtEvent,
  PollState,
  SeenItem,
];
