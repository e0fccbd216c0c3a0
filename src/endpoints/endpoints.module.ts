import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts/accounts.module.js';
import { BundlesModule } from '../bundles/bundles.module.js';
import { JournalModule } from '../journal/journal.module.js';
import { NotificationsModule } from '../notifications/notifications.module.js';
import { RequestsModule } from '../requests/requests.module.js';
import { Calls } from './calls.service.js';
import { Deliverer } from './deliverer.js';
import { DeliveriesController } from './deliveries.controller.js';
import { DeliveryRecorder } from './delivery-recorder.js';
import { DeliveryStarter } from './delivery-starter.js';
import { EndpointsController } from './endpoints.controller.js';
import { Endpoints } from './endpoints.service.js';
import { EndpointEvents } from './events.service.js';
import { Quota } from './quota.js';
import { Subscriptions } from './subscriptions.js';

@Module({
  imports: [AccountsModule, RequestsModule, BundlesModule, JournalModule, NotificationsModule],
  controllers: [EndpointsController, DeliveriesController],
  providers: [Calls, Deliverer, DeliveryRecorder, DeliveryStarter, EndpointEvents, Endpoints, Quota, Subscriptions],
})
export class EndpointsModule {}
