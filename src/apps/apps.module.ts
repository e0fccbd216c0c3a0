import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts/accounts.module.js';
import { BundlesModule } from '../bundles/bundles.module.js';
import { ConnectionsModule } from '../connections/connections.module.js';
import { JournalModule } from '../journal/journal.module.js';
import { RequestsModule } from '../requests/requests.module.js';
import { Actions } from './actions/actions.js';
import { DynamicFields } from './actions/dynamic-fields.js';
import { AppPartsController } from './api/app-parts.controller.js';
import { AppProblemsController } from './api/app-problems.controller.js';
import { AppSearch } from './api/app-search.js';
import { AppViews } from './api/app-views.js';
import { AppsController } from './api/apps.controller.js';
import { Lookups } from './api/lookups.js';
import { AppEdits } from './app-edits.js';
import { AppFit } from './app-fit.js';
import { AppConnections } from './connections/app-connections.js';
import { AppSettings } from './connections/app-settings.js';
import { Inputs } from './inputs/inputs.js';
import { Apps } from './registry/apps.js';
import { BuiltInApps } from './registry/built-in-apps.js';
import { OwnApps } from './registry/own-apps.js';
import { TemplatesController } from './templates/templates.controller.js';
import { Templates } from './templates/templates.js';
import { UpdateCheck } from './update-check.js';

const services = [Apps, AppConnections, AppEdits, AppFit, Inputs];

@Module({
  imports: [AccountsModule, RequestsModule, ConnectionsModule, BundlesModule, JournalModule],
  controllers: [AppsController, AppPartsController, AppProblemsController, TemplatesController],
  providers: [
    ...services,
    Actions,
    AppSearch,
    AppSettings,
    AppViews,
    BuiltInApps,
    DynamicFields,
    Lookups,
    OwnApps,
    Templates,
    UpdateCheck,
  ],
  exports: services,
})
export class AppsModule {}
