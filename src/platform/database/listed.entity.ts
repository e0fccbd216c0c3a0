import { Column, Generated, PrimaryColumn } from 'typeorm';

/** A row that the API lists. `seq` gives the order, since the clock may be set back. */
export abstract class Listed {
  @PrimaryColumn('uuid')
  id: string;

  @Column({ type: 'bigint', transformer: { to: (seq: unknown) => seq, from: Number }, update: false })
  @Generated('increment')
  seq: number;

  @Column('timestamptz')
  createdAt: Date;
}
