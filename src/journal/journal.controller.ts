import { Controller, Get, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Me } from '../accounts/auth.guard.js';
import type { User } from '../accounts/user.entity.js';
import { Filters, Id, Returns } from '../platform/api/validation.js';
import { ErrorGroups, errorGroupView, type ErrorGroup } from './error-groups.js';
import { JournalExport } from './journal-export.js';
import { JournalReader } from './journal-reader.js';
import {
  executionView,
  journalFilter,
  journalPageView,
  journalQuery,
  type ExecutionView,
  type JournalFilter,
  type JournalPage,
  type JournalQuery,
} from './journal.schemas.js';

@ApiTags('Journal')
@Controller('api/executions')
export class JournalController {
  constructor(
    private readonly journal: JournalReader,
    private readonly groups: ErrorGroups,
    private readonly exporter: JournalExport,
  ) {}

  @Get()
  @Returns(200, journalPageView)
  list(@Me() me: User, @Filters(journalQuery) query: JournalQuery): Promise<JournalPage> {
    return this.journal.list(me.id, query);
  }

  @Get('errors')
  @ApiOperation({ summary: 'The failed and retrying executions that match, grouped by step and cause' })
  @Returns(200, z.object({ items: z.array(errorGroupView) }))
  async errors(@Me() me: User, @Filters(journalFilter) filter: JournalFilter): Promise<{ items: ErrorGroup[] }> {
    return { items: await this.groups.list(me.id, filter) };
  }

  @Get('export')
  @ApiOperation({ summary: 'All that match, as CSV' })
  @Returns(200)
  export(@Me() me: User, @Filters(journalFilter) filter: JournalFilter): StreamableFile {
    return new StreamableFile(this.exporter.csv(me, filter), {
      type: 'text/csv; charset=utf-8',
      disposition: 'attachment; filename="journal.csv"',
    });
  }

  @Get(':id')
  @Returns(200, executionView)
  read(@Me() me: User, @Id() id: string): Promise<ExecutionView> {
    return this.journal.read(me.id, id);
  }
}
