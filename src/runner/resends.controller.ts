import { Controller, Delete, Get, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Me } from '../accounts/auth.guard.js';
import type { User } from '../accounts/user.entity.js';
import { JournalReader } from '../journal/journal-reader.js';
import { executionView, type ExecutionView } from '../journal/journal.schemas.js';
import { pageQuery, pageView, type Page, type PageQuery } from '../platform/api/paging.js';
import { Filters, Id, Input, Returns } from '../platform/api/validation.js';
import {
  BulkResends,
  bulkResendSchema,
  bulkResendView,
  type BulkResendInput,
  type BulkResendView,
} from './bulk-resends.service.js';
import { Resends } from './resends.service.js';

@ApiTags('Journal')
@Controller('api')
export class ResendsController {
  constructor(
    private readonly resends: Resends,
    private readonly bulk: BulkResends,
    private readonly journal: JournalReader,
  ) {}

  @Post('executions/:id/resend')
  @ApiOperation({ summary: 'Resend from the failed step; a 409 has the code bundle_stopped, step_moved or not_failed' })
  @Returns(202, executionView)
  async resend(@Me() me: User, @Id() id: string): Promise<ExecutionView> {
    await this.resends.resend(me.id, id);
    return this.journal.read(me.id, id);
  }

  @Post('resends')
  @ApiOperation({ summary: 'Resend every failed or retrying execution that matches a filter' })
  @Returns(202, bulkResendView)
  start(@Me() me: User, @Input(bulkResendSchema) input: BulkResendInput): Promise<BulkResendView> {
    return this.bulk.start(me.id, input);
  }

  @Get('resends')
  @Returns(200, pageView(bulkResendView))
  list(@Me() me: User, @Filters(pageQuery) query: PageQuery): Promise<Page<BulkResendView>> {
    return this.bulk.list(me.id, query);
  }

  @Get('resends/:id')
  @Returns(200, bulkResendView)
  read(@Me() me: User, @Id() id: string): Promise<BulkResendView> {
    return this.bulk.read(me.id, id);
  }

  @Delete('resends/:id')
  @ApiOperation({ summary: 'Cancel what has not been re-sent yet' })
  @Returns(204)
  cancel(@Me() me: User, @Id() id: string): Promise<void> {
    return this.bulk.cancel(me.id, id);
  }
}
