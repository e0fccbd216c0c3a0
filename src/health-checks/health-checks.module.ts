import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts/accounts.module.js';
import { BundlesModule } from '../bundles/bundles.module.js';
import { Activity } from './activity.js';
import { NoonChecks } from './noon-checks.js';
import { Verdicts } from './verdicts.js';

@Module({ imports: [AccountsModule, BundlesModule], providers: [Activity, NoonChecks, Verdicts], exports: [Activity] })
export class HealthChecksModule {}
