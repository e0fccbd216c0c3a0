import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts/accounts.module.js';
import { BundlesModule } from '../bundles/bundles.module.js';
import { Activity } from './activity.js';
import { NoonChecks } from './noon-checks.js';
import { OverviewController } from './overview.controller.js';
import { Overviews } from './overviews.js';
import { Verdicts } from './verdicts.js';

@Module({
  imports: [AccountsModule, BundlesModule],
  controllers: [OverviewController],
  providers: [Activity, NoonChecks, Overviews, Verdicts],
  exports: [Activity],
})
export class HealthChecksModule {}
