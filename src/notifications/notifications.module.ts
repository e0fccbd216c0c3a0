import { Module } from '@nestjs/common';
import { BundlesModule } from '../bundles/bundles.module.js';
import { JournalModule } from '../journal/journal.module.js';
import { Digests } from './digests.js';
import { ErrorReports } from './error-reports.js';
import { NotificationsController } from './notifications.controller.js';
import { Notifications } from './notifications.service.js';
import { Outbox } from './outbox.js';
import { StopNotices } from './stop-notices.js';

@Module({
  imports: [BundlesModule, JournalModule],
  controllers: [NotificationsController],
  providers: [Digests, ErrorReports, Notifications, Outbox, StopNotices],
  exports: [ErrorReports, Notifications],
})
export class NotificationsModule {}
