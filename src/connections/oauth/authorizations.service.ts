import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LessThanOrEqual } from 'typeorm';
import { conflict, found, invalid } from '../../platform/api/problem.js';
import { Clock, MINUTE, plus } from '../../platform/clock/clock.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { Cipher, randomToken, sha256 } from '../../platform/secrets/cipher.js';
import { Redactor } from '../../platform/secrets/redactor.js';
import { presentable } from '../../requests/failure.js';
import { ConnectionStore } from '../connection-store.js';
import { Connection } from '../connection.entity.js';
import { Connections } from '../connections.service.js';
import { PendingAuthorization } from './authorization.entity.js';
import { keepsTokens, redirectUrlOf, scopeParameter } from './oauth.rules.js';
import type { CallbackQuery, OAuth } from './oauth.schema.js';
import { TokenEndpoint, type Issued } from './token-endpoint.js';
import { replacedTokens } from './token-keeper.js';

const STATE_LIFE_MS = 15 * MINUTE;

/** The client is kept so that a code goes to no token URL but the one that it was asked for. */
interface Visit {
  userId: string;
  auth: OAuth;
  verifier: string;
  redirectUrl: string;
}

function refusal({ error, error_description: description }: CallbackQuery): Issued {
  const text = [error, description].filter(Boolean).join('; ') || 'the provider sent no code';
  return { error: presentable({ type: 'partner', message: `Authorization was refused: ${text}` }, new Redactor()) };
}

/** The authorization-code flow, with PKCE. */
@Injectable()
export class Authorizations {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cipher: Cipher,
    private readonly settings: Settings,
    private readonly store: ConnectionStore,
    private readonly endpoint: TokenEndpoint,
    private readonly connections: Connections,
  ) {}

  /** Gives the provider's page that the user must visit. */
  async begin(userId: string, connectionId: string): Promise<string> {
    const { auth } = found(await this.store.find(userId, connectionId), 'connection');
    if (auth.type !== 'oauth2' || auth.grant !== 'authorization_code')
      throw conflict('not_authorizable', 'Only a connection with the authorization_code grant is authorized this way.');
    const [state, verifier, now] = [randomToken(), randomBytes(32).toString('base64url'), this.clock.now()];
    const visit: Visit = { userId, auth, verifier, redirectUrl: redirectUrlOf(this.settings.publicUrl) };
    await this.db.orm.delete(PendingAuthorization, { connectionId, expiresAt: LessThanOrEqual(now) });
    await this.db.orm.insert(PendingAuthorization, {
      stateHash: sha256(state),
      connectionId,
      sealed: this.cipher.seal(visit),
      expiresAt: plus(now, STATE_LIFE_MS),
    });

    const url = new URL(auth.authorizeUrl as string);
    const parameters = {
      ...auth.authorizeParams,
      ...scopeParameter(auth),
      response_type: 'code',
      client_id: auth.clientId,
      redirect_uri: visit.redirectUrl,
      state,
      code_challenge: sha256(verifier).toString('base64url'),
      code_challenge_method: 'S256',
    };
    for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, String(value));
    return url.href;
  }

  /** Takes what the provider sent the user back with, and gives the page to go on to. */
  async finish(query: CallbackQuery): Promise<string> {
    const [pending] = await this.db.query<PendingAuthorization>(
      'DELETE FROM pending_authorizations WHERE state_hash = $1 AND expires_at > $2 RETURNING *',
      [sha256(query.state), this.clock.now()],
    );
    if (!pending) throw invalid('state', 'is unknown, used or expired; authorize the connection again');
    const { connectionId: id } = pending;
    const { userId, auth: asked, verifier, redirectUrl } = this.cipher.open<Visit>(pending.sealed);
    const { auth } = found(await this.store.find(userId, id), 'connection');
    if (!keepsTokens(asked, auth)) throw invalid('state', 'is from before an edit; authorize the connection again');

    const grant = { grant_type: 'authorization_code', code_verifier: verifier, redirect_uri: redirectUrl };
    const { code, error } = query;
    const issued = code && !error ? await this.endpoint.request(auth as OAuth, { ...grant, code }) : refusal(query);
    await this.record(id, asked, issued);
    if (issued.tokens) await this.connections.check(userId, id);
    return `${this.settings.publicUrl}/connections/${id}`;
  }

  private record(id: string, asked: OAuth, { tokens, error }: Issued): Promise<void> {
    return this.db.transaction(async (tx) => {
      const row = await tx.orm.findOne(Connection, { where: { id }, lock: { mode: 'for_no_key_update' } });
      if (!row || !keepsTokens(asked, this.store.open(row).auth)) return;
      const columns = tokens && replacedTokens(row, this.cipher.seal(tokens));
      await tx.orm.update(Connection, id, { ...columns, status: error ? 'error' : 'unchecked', error: error ?? null });
    });
  }
}
