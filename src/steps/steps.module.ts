import { Module } from '@nestjs/common';
import { ConnectionsModule } from '../connections/connections.module.js';
import { RequestsModule } from '../requests/requests.module.js';
import { BranchStep } from './branch.step.js';
import { DelayStep } from './delay.step.js';
import { EmailStep } from './email.step.js';
import { FilterStep } from './filter.step.js';
import { ForEachStep } from './for-each.step.js';
import { HttpStep } from './http.step.js';
import { StepKinds } from './step-kinds.js';
import { TransformStep } from './transform.step.js';

const KINDS = [HttpStep, FilterStep, TransformStep, BranchStep, ForEachStep, DelayStep, EmailStep];

@Module({ imports: [RequestsModule, ConnectionsModule], providers: [StepKinds, ...KINDS], exports: [StepKinds] })
export class StepsModule {}
