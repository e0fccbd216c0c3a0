import { Module } from '@nestjs/common';
import { BundlesModule } from '../bundles/bundles.module.js';
import { NotificationsModule } from '../notifications/notifications.module.js';
import { Penalties } from './penalties.service.js';

@Module({ imports: [BundlesModule, NotificationsModule], providers: [Penalties], exports: [Penalties] })
export class PenaltiesModule {}
