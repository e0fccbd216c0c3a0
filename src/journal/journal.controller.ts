import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Me } from '../accounts/auth.guard.js';
import type { User } from '../accounts/user.entity.js';
import { Filters, Id, Returns } from '../platform/api/validation.js';
import { JournalReader } from './journal-reader.js';
import {
  executionView,
  journalPageView,
  journalQuery,
  type ExecutionView,
  type JournalPage,
  type JournalQuery,
} from './journal.schemas.js';

@ApiTags('Journal')
@Controller('api/executions')
export class JournalController {
  constructor(private readonly journal: JournalReader) {}

  @Get()
  @Returns(200, journalPageView)
  list(@Me() me: User, @Filters(journalQuery) query: JournalQuery): Promise<JournalPage> {
    return this.journal.list(me.id, query);
  }

  @Get(':id')
  @Returns(200, executionView)
  read(@Me() me: User, @Id() id: string): Promise<ExecutionView> {
    return this.journal.read(me.id, id);
  }
}
