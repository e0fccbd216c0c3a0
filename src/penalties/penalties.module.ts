import { Module } from '@nestjs/common';
import { BundlesModule } from '../bundles/bundles.module.js';
import { Penalties } from './penalties.service.js';

@Module({ imports: [BundlesModule], providers: [Penalties], exports: [Penalties] })
export class PenaltiesModule {}
