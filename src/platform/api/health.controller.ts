import { Controller, Get } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Database } from '../database/database.js';
import { Public } from './public.js';
import { Returns } from './validation.js';

@ApiTags('Service')
@Controller()
export class HealthController {
  constructor(private readonly db: Database) {}

  @Get('healthz')
  @Public()
  @ApiOperation({ summary: '200 when ready, 503 while the database is unavailable', security: [] })
  @Returns(200, z.object({ status: z.literal('ok') }))
  async health(): Promise<{ status: 'ok' }> {
    await this.db.query('SELECT');
    return { status: 'ok' };
  }
}
