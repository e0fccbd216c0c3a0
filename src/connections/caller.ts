import { Injectable } from '@nestjs/common';
import type { WorkspaceId } from '../accounts/workspace.entity.js';
import type { Scope } from '../expressions/scope.js';
import { Clock } from '../platform/clock/clock.js';
import { configFailure } from '../platform/failure.js';
import type { Confined, HttpCredentials } from '../platform/http/exchange.js';
import { firstHop, signatureFor } from '../platform/http/hop.js';
import { MASK } from '../platform/secrets/embedded.js';
import { RequestBuilder, type BuiltRequest } from '../requests/request-builder.js';
import { describeRequest, RequestSender, type Exchange, type SendContext } from '../requests/request-sender.js';
import type { RequestSpec } from '../requests/request.schema.js';
import { authKindOf, pathSecretsOf, secretsOf } from './auth.js';
import { ConnectionStore, type OpenConnection } from './connection-store.js';
import { DriverCaller } from './driver-caller.js';
import { Pacer, type Patience } from './pace/pacer.js';
import { withSecret } from './path-secret.js';
import { adjusted, requireOwnOrigin, SecretRequests, withPlainFields } from './secret-requests.js';
import { SignInWatch } from './sign-in-watch.js';
import { TokenKeeper, type Access } from './tokens/token-keeper.js';

export interface CallContext extends SendContext, Patience {
  workspaceId: WorkspaceId;
  /** Changes the request between building and sending. */
  adjust?: (built: BuiltRequest) => BuiltRequest;
  /** Settings to use in place of the stored ones, such as those from before an edit. */
  connection?: OpenConnection;
  /** A check keeps its own result. */
  isCheck?: boolean;
}

interface Outgoing {
  built: BuiltRequest;
  confined?: Confined;
  /** What its expressions see, which includes an app's plain fields. */
  scope: Scope;
}

function baseUrlOf({ baseUrl, app }: OpenConnection, { base }: RequestSpec): string {
  return (base && app?.baseUrls[base]) ?? baseUrl;
}

/** Makes a user's request, through its connection if it names one. */
@Injectable()
export class Caller {
  constructor(
    private readonly store: ConnectionStore,
    private readonly builder: RequestBuilder,
    private readonly secretRequests: SecretRequests,
    private readonly sender: RequestSender,
    private readonly tokens: TokenKeeper,
    private readonly pacer: Pacer,
    private readonly drivers: DriverCaller,
    private readonly watch: SignInWatch,
    private readonly clock: Clock,
  ) {}

  async call(spec: RequestSpec, context: CallContext): Promise<Exchange> {
    // An earlier answer of the same step must not keep others from parsing while this request waits.
    context.reservation?.release();
    try {
      if (spec.call) return await this.drivers.call(spec, context);
      if (!spec.connectionId) return await this.sender.send(await this.build(spec, context), spec, context);
      const { exchange, refused } = await this.attempt(spec, context, { mayRenew: true });
      if (!refused) return exchange;
      context.reservation?.release();
      const { error } = await this.tokens.renew(refused);
      return error ? { ...exchange, error } : (await this.attempt(spec, context, { mayRenew: false })).exchange;
    } catch (error) {
      return { error: configFailure(error), request: null, response: null };
    }
  }

  /** The request as `call` would send it. Throws a `ConfigError`. */
  async preview(spec: RequestSpec, context: CallContext): Promise<Pick<Exchange, 'request'>> {
    if (spec.call) return this.drivers.preview(spec, context);
    const connection = spec.connectionId ? await this.connectionOf(spec, context) : undefined;
    const built = connection
      ? (await this.buildWith(connection, spec, context)).built
      : await this.build(spec, context);
    const hop = firstHop({ ...built, body: built.body?.bytes });
    const signature = await signatureFor(hop, connection && this.credentialsOf(connection, spec, MASK));
    return { request: describeRequest(built, signature) };
  }

  /** `refused` is the connection as it was read, if the service turned its token down and a new one can be had. */
  private async attempt(
    spec: RequestSpec,
    context: CallContext,
    { mayRenew }: { mayRenew: boolean },
  ): Promise<{ exchange: Exchange; refused?: OpenConnection }> {
    let ready = await this.prepare(spec, context);
    const waited = !ready.error && (await this.pacer.waitForRoom(ready.connection, context));
    // Meanwhile the settings may have been edited, or the token may have expired.
    if (waited) ready = await this.prepare(spec, context);
    if (ready.error) return { exchange: { error: ready.error, request: null, response: null } };

    const { connection, tokens, built, confined, scope } = ready;
    for (const token of [tokens?.access, tokens?.refresh]) if (token) context.redactor.learn(token);
    const credentials = this.credentialsOf(connection, spec, tokens?.access ?? '', confined);
    const exchange = await this.sender.send(built, spec, { ...context, scope }, credentials);
    if (built.url.origin !== credentials.origin) return { exchange };
    const isRefused = exchange.error && exchange.response?.status === 401;
    if (isRefused && mayRenew && this.tokens.canRenew(connection)) return { exchange, refused: connection };
    if (!context.connection && !context.isCheck) await this.watch.note(connection, exchange, context.redactor);
    return { exchange };
  }

  private async prepare(spec: RequestSpec, context: CallContext): Promise<Access & Outgoing> {
    const connection = await this.connectionOf(spec, context);
    const outgoing = await this.buildWith(connection, spec, context);
    if (!authKindOf(connection.auth).tokens) return { ...outgoing, connection };
    const access = await this.tokens.access(connection);
    // While it waited for a token, the connection may have been given another address or other secrets.
    if (!context.connection && access.connection.version !== connection.version) return this.prepare(spec, context);
    return { ...outgoing, ...access, ...(context.connection && { connection }) };
  }

  /** From here on its secrets are masked. */
  private async connectionOf({ connectionId }: RequestSpec, context: CallContext): Promise<OpenConnection> {
    const { workspaceId, field, redactor } = context;
    const connection =
      context.connection ??
      (await this.store.require(workspaceId, connectionId as string, 'http', `${field}.connectionId`));
    for (const secret of secretsOf(connection.auth)) redactor.learn(secret);
    for (const secret of Object.values(connection.fields ?? {})) redactor.learn(secret);
    return connection;
  }

  private credentialsOf(
    connection: OpenConnection,
    spec: RequestSpec,
    token: string,
    confined?: Confined,
  ): HttpCredentials {
    const { auth } = connection;
    return {
      origin: new URL(baseUrlOf(connection, spec)).origin,
      sign: (hop) => authKindOf(auth).sign?.(auth, hop, { token, now: this.clock.now() }),
      confined: { ...confined, texts: [...pathSecretsOf(auth), ...(confined?.texts ?? [])] },
    };
  }

  private async build(spec: RequestSpec, { scope, field, adjust }: CallContext): Promise<BuiltRequest> {
    const built = await this.builder.build(spec, scope, field);
    return adjust?.(built) ?? built;
  }

  private async buildWith(connection: OpenConnection, spec: RequestSpec, context: CallContext): Promise<Outgoing> {
    const { field, redactor, adjust = (built): BuiltRequest => built } = context;
    const scope = withPlainFields(context.scope, connection);
    const pathSecret = authKindOf(connection.auth).pathSecret?.(connection.auth);
    const written = baseUrlOf(connection, spec);
    const baseUrl = pathSecret ? withSecret(written, pathSecret) : written;
    const build = async (request: RequestSpec, within: Scope): Promise<BuiltRequest> => {
      const built = await this.builder.build(request, within, field, baseUrl);
      // A webhook's URL is complete, and a slash after it would make it another one.
      if (pathSecret && request.url === '/') built.url.pathname = new URL(baseUrl).pathname;
      return built;
    };

    const secret = await this.secretRequests.build(
      spec,
      { connection: connection.fields ?? {} },
      { scope, field },
      build,
    );
    if (!secret) return { built: adjust(await build(spec, scope)), scope };
    for (const text of secret.computed) redactor.learn(text);
    const request = adjusted(secret, adjust);
    requireOwnOrigin(request, baseUrl, `${field}.url`);
    return { built: { ...request.built, shown: request.shown }, confined: request.confined, scope };
  }
}
