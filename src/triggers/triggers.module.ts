import { Module } from '@nestjs/common';
import { BundlesModule } from '../bundles/bundles.module.js';
import { ConnectionsModule } from '../connections/connections.module.js';
import { HealthChecksModule } from '../health-checks/health-checks.module.js';
import { JournalModule } from '../journal/journal.module.js';
import { NotificationsModule } from '../notifications/notifications.module.js';
import { PenaltiesModule } from '../penalties/penalties.module.js';
import { RequestsModule } from '../requests/requests.module.js';
import { PollReader } from './polling/poll-reader.js';
import { PollRecorder } from './polling/poll-recorder.js';
import { PollSchedule } from './polling/poll-schedule.js';
import { Poller } from './polling/poller.js';
import { Inbox } from './webhooks/inbox.js';
import { Intake } from './webhooks/intake.js';
import { WebhookRoutes } from './webhooks/webhook-routes.js';

@Module({
  imports: [
    RequestsModule,
    ConnectionsModule,
    BundlesModule,
    JournalModule,
    NotificationsModule,
    PenaltiesModule,
    HealthChecksModule,
  ],
  providers: [Inbox, Intake, WebhookRoutes, Poller, PollReader, PollRecorder, PollSchedule],
})
export class TriggersModule {}
