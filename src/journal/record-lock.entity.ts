import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { Execution } from './execution.entity.js';

/** The records that an execution's present step holds, or waits for. */
@Entity('record_locks')
@Index('record_locks_by_record', { synchronize: false })
@ForeignKey(() => Execution, ['executionId'], ['id'], { onDelete: 'CASCADE' })
export class RecordLock {
  @PrimaryColumn('uuid')
  executionId: string;

  /** Keyed hashes, since the names are people's addresses and phone numbers. */
  @Column('text', { array: true })
  records: string[];

  /** The execution's count of attempts when it last asked. */
  @Column('integer')
  attemptCount: number;

  /** The execution that held one of them then. Null if this one got them. */
  @Column('uuid', { nullable: true })
  waitsFor: string | null;
}
