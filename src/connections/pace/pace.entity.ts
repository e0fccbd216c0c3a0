import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Connection } from '../connection.entity.js';
import type { Pace } from './pace.rules.js';

/** Apart from the connection's row, which requests only read. */
@Entity('connection_paces')
export class ConnectionPace {
  @PrimaryColumn('uuid')
  @ForeignKey(() => Connection, { onDelete: 'CASCADE' })
  connectionId: string;

  @Column('json')
  pace: Pace;
}
