import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { Connection } from '../connection.entity.js';

/** A visit to the provider that the user has not come back from yet. */
@Entity('pending_authorizations')
export class PendingAuthorization {
  @PrimaryColumn('bytea')
  stateHash: Buffer;

  @Column('uuid')
  @ForeignKey(() => Connection, { onDelete: 'CASCADE' })
  @Index('pending_authorizations_by_connection')
  connectionId: string;

  /** The PKCE verifier and the redirect URL. */
  @Column('bytea')
  sealed: Buffer;

  @Column('timestamptz')
  expiresAt: Date;
}
