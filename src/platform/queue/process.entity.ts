import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';

@Entity('processes')
export class Process {
  @PrimaryColumn('uuid')
  id: string;

  /** The Graphile Worker pool whose jobs are unlocked when this process is found dead. */
  @Column('text')
  poolId: string;

  /** On the database's clock. */
  @Column('timestamptz')
  heartbeatAt: Date;
}

@Entity('leases')
export class Lease {
  @PrimaryColumn('text')
  kind: string;

  @PrimaryColumn('text')
  key: string;

  @Column('uuid')
  @Index('leases_by_process')
  @ForeignKey(() => Process)
  processId: string;
}
