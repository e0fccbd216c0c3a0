import { Module } from '@nestjs/common';
import { ConnectionsModule } from '../connections/connections.module.js';
import { RequestsModule } from '../requests/requests.module.js';
import { FilterStep } from './filter.step.js';
import { HttpStep } from './http.step.js';
import { StepKinds } from './step-kinds.js';

const KINDS = [HttpStep, FilterStep];

@Module({ imports: [RequestsModule, ConnectionsModule], providers: [StepKinds, ...KINDS], exports: [StepKinds] })
export class StepsModule {}
