import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts/accounts.module.js';
import { AUTH_KINDS } from '../catalog/auth-kind.js';
import { SmtpClient } from '../platform/mail/smtp-client.js';
import { RequestsModule } from '../requests/requests.module.js';
import { Caller } from './caller.js';
import { ConnectionStore } from './connection-store.js';
import { ConnectionsController } from './connections.controller.js';
import { Connections } from './connections.service.js';
import { DriverCaller } from './driver-caller.js';
import { Authorizations } from './oauth/authorizations.service.js';
import { OAuthController } from './oauth/oauth.controller.js';
import { Pacer } from './pace/pacer.js';
import { SecretRequests } from './secret-requests.js';
import { SessionPools } from './session-pools.js';
import { SignInWatch } from './sign-in-watch.js';
import { MailCaller } from './smtp/mail-caller.js';
import { Postman } from './smtp/postman.js';
import { SessionLogin } from './tokens/session-login.js';
import { TokenEndpoint } from './tokens/token-endpoint.js';
import { TokenKeeper } from './tokens/token-keeper.js';

await AUTH_KINDS.load(new URL('auth/', import.meta.url), 'auth');

const services = [Caller, Connections, ConnectionStore, Pacer, Postman, MailCaller, TokenKeeper];

@Module({
  imports: [AccountsModule, RequestsModule],
  controllers: [ConnectionsController, OAuthController],
  providers: [
    ...services,
    Authorizations,
    DriverCaller,
    SecretRequests,
    SessionLogin,
    SessionPools,
    SignInWatch,
    SmtpClient,
    TokenEndpoint,
  ],
  exports: services,
})
export class ConnectionsModule {}
