import { Module } from '@nestjs/common';
import { MetricsController } from './metrics.controller.js';
import { WaitingWork } from './waiting-work.js';

@Module({ controllers: [MetricsController], providers: [WaitingWork] })
export class MetricsModule {}
