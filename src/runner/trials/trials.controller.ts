import { Controller, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Me } from '../../accounts/auth.guard.js';
import type { User } from '../../accounts/user.entity.js';
import { Input, Returns } from '../../platform/api/validation.js';
import { trialSchema, trialView, type TrialInput, type TrialView } from './trial.schemas.js';
import { Trials } from './trials.service.js';

@ApiTags('Bundles')
@Controller('api/steps')
export class TrialsController {
  constructor(private readonly trials: Trials) {}

  @Post('preview')
  @ApiOperation({ summary: 'Show what a step would send for a sample event or a past execution, without sending it' })
  @Returns(200, trialView)
  preview(@Me() me: User, @Input(trialSchema) input: TrialInput): Promise<TrialView> {
    return this.trials.try(me.id, input, 'preview');
  }

  @Post('run')
  @ApiOperation({ summary: 'Run one step for real, outside the journal' })
  @Returns(200, trialView)
  run(@Me() me: User, @Input(trialSchema) input: TrialInput): Promise<TrialView> {
    return this.trials.try(me.id, input, 'run');
  }
}
