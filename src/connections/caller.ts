import { Injectable } from '@nestjs/common';
import type { HttpCredentials } from '../platform/http/exchange.js';
import { ConfigError, configFailure } from '../requests/failure.js';
import type { FieldCheck } from '../requests/field-check.js';
import { RequestBuilder, type BuiltRequest } from '../requests/request-builder.js';
import { describeRequest, RequestSender, type Exchange, type SendContext } from '../requests/request-sender.js';
import type { RequestSpec } from '../requests/request.schema.js';
import { proofOf } from './auth.js';
import { ConnectionStore, type OpenConnection } from './connection-store.js';
import { Connection } from './connection.entity.js';

export interface CallContext extends SendContext {
  userId: string;
  /** Called while waiting to send; it throws to give up. */
  stillWanted?: () => Promise<void>;
  /** Changes the request between building and sending. */
  adjust?: (built: BuiltRequest) => BuiltRequest;
}

export function checkCall(check: FieldCheck, field: string, request: RequestSpec): void {
  check.request(field, request, request.connectionId !== null);
  if (request.connectionId)
    check.refer({ field: `${field}.connectionId`, id: request.connectionId, entity: Connection });
}

/** Makes a user's request, through its connection if it names one. */
@Injectable()
export class Caller {
  constructor(
    private readonly store: ConnectionStore,
    private readonly builder: RequestBuilder,
    private readonly sender: RequestSender,
  ) {}

  async call(spec: RequestSpec, context: CallContext): Promise<Exchange> {
    try {
      const connection = await this.connectionOf(spec, context);
      const built = await this.builder.build(spec, context.scope, context.field, connection?.baseUrl);
      const credentials = connection && this.credentialsOf(connection, context);
      return await this.sender.send(context.adjust?.(built) ?? built, spec, context, credentials);
    } catch (error) {
      return { error: configFailure(error), request: null, response: null };
    }
  }

  /** The request as `call` would send it. Throws a `ConfigError`. */
  async preview(spec: RequestSpec, context: CallContext): Promise<Pick<Exchange, 'request'>> {
    const connection = await this.connectionOf(spec, context);
    const built = await this.builder.build(spec, context.scope, context.field, connection?.baseUrl);
    return {
      request: describeRequest(context.adjust?.(built) ?? built, connection && this.credentialsOf(connection, context)),
    };
  }

  private async connectionOf({ connectionId }: RequestSpec, context: CallContext): Promise<OpenConnection | undefined> {
    if (!connectionId) return undefined;
    const connection = await this.store.find(context.userId, connectionId);
    if (!connection) throw new ConfigError(`${context.field}.connectionId`, 'the connection has been deleted');
    return connection;
  }

  private credentialsOf({ auth, baseUrl }: OpenConnection, { redactor }: CallContext): HttpCredentials {
    const { headers = {}, query = {}, secrets } = proofOf(auth);
    for (const secret of secrets) redactor.learn(secret);
    return { origin: new URL(baseUrl).origin, headers, query };
  }
}
