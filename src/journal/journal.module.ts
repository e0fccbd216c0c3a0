import { Module } from '@nestjs/common';
import { BundlesModule } from '../bundles/bundles.module.js';
import { RequestsModule } from '../requests/requests.module.js';
import { Backlog } from './backlog.js';
import { ErrorGroups } from './error-groups.js';
import { FilePruner } from './file-pruner.js';
import { FilesController } from './files.controller.js';
import { JournalExport } from './journal-export.js';
import { JournalReader } from './journal-reader.js';
import { JournalWriter } from './journal-writer.js';
import { JournalController } from './journal.controller.js';
import { Pruner } from './pruner.js';
import { RecordLocks } from './record-locks.js';
import { Resumptions } from './resumptions.js';
import { StepSummaries } from './step-summaries.js';

const services = [Backlog, JournalReader, JournalWriter, Pruner, RecordLocks, Resumptions];

@Module({
  imports: [BundlesModule, RequestsModule],
  controllers: [JournalController, FilesController],
  providers: [...services, ErrorGroups, FilePruner, JournalExport, StepSummaries],
  exports: services,
})
export class JournalModule {}
