import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { User } from '../accounts/user.entity.js';
import { OfBundle } from '../bundles/bundle.entity.js';

@Entity('noon_schedules')
export class NoonSchedule {
  @PrimaryColumn('uuid')
  @ForeignKey(() => User)
  userId: string;

  @Column('text')
  timezone: string;

  @Column('timestamptz')
  @Index('noon_schedules_by_next_noon')
  nextNoonAt: Date;

  @Column('text', { nullable: true })
  lastDate: string | null;
}

/** What a bundle did in a quarter of an hour. Every zone's noon falls on a quarter, so the checks' windows are exact. */
@Entity('activity')
export class ActivityCount extends OfBundle {
  @PrimaryColumn('timestamptz')
  quarter: Date;

  /** The bundle's `starts` at the time, since no check looks back past the last start. */
  @PrimaryColumn('integer')
  starts: number;

  /** Executions that had their first error. */
  @Column('integer')
  failedExecutions: number;

  /** Executions that ended without an error. */
  @Column('integer')
  soundExecutions: number;

  @Column('integer')
  errors: number;

  @Column('integer')
  goodRequests: number;
}
