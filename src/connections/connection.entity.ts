import { Column, Entity, Index } from 'typeorm';
import { Owned } from '../accounts/user.entity.js';
import type { Failure } from '../requests/failure.js';

@Entity('connections')
@Index('connections_by_user', ['userId', 'seq'])
export class Connection extends Owned {
  @Column('text')
  name: string;

  /** Rises with each edit, so that a slow check cannot report on settings that it did not use. */
  @Column('integer')
  version: number;

  /** The `ConnectionSettings`. */
  @Column('bytea')
  sealed: Buffer;

  @Column('text')
  status: 'ok' | 'error' | 'unchecked';

  @Column('json', { nullable: true })
  error: Failure | null;
}
