import { createParamDecorator, Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { Problem } from '../platform/api/problem.js';
import { Public } from '../platform/api/public.js';
import { RateWindow } from '../platform/api/rate-window.js';
import { SECOND } from '../platform/clock/clock.js';
import { Settings } from '../platform/config/settings.js';
import { ApiKeys } from './api-keys.service.js';
import { refuseCrossSite, sessionOf } from './sign-in/session-cookie.js';
import { Tickets } from './sign-in/tickets.js';
import type { User } from './user.entity.js';

type AuthenticatedRequest = FastifyRequest & { user: User };

export const AdminOnly = Reflector.createDecorator<void, true>({ transform: () => true });

/** The user who makes the call. */
export const Me = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<AuthenticatedRequest>().user,
);

/** Guards every route that is not marked `@Public()`. */
@Injectable()
export class AuthGuard implements CanActivate {
  private readonly calls: RateWindow;

  constructor(
    private readonly reflector: Reflector,
    private readonly keys: ApiKeys,
    private readonly tickets: Tickets,
    private readonly settings: Settings,
  ) {
    this.calls = new RateWindow(settings.env.MAX_API_CALLS_PER_SECOND, SECOND);
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const targets = [context.getHandler(), context.getClass()];
    if (this.reflector.getAllAndOverride(Public, targets)) return true;

    const request = context.switchToHttp().getRequest<AuthenticatedRequest>();
    const user = await this.identify(request);
    if (!user) throw new Problem(401, 'unauthorized', 'Send a valid key as "Authorization: Bearer <key>".');
    if (!this.calls.admit(user.id)) {
      const limit = `${this.settings.env.MAX_API_CALLS_PER_SECOND} calls a second (MAX_API_CALLS_PER_SECOND)`;
      throw new Problem(429, 'too_many_calls', `A user may make ${limit}.`, { retryAfterSeconds: 1 });
    }
    if (this.reflector.getAllAndOverride(AdminOnly, targets) && !user.isAdmin) {
      throw new Problem(403, 'admin_only', 'Only an admin may do this.');
    }
    request.user = user;
    return true;
  }

  private async identify(request: FastifyRequest): Promise<User | undefined> {
    const key = /^bearer\s+(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (key) return this.keys.ownerOf(key);
    const session = sessionOf(request);
    if (!session) return undefined;
    refuseCrossSite(request);
    return this.tickets.holderOf(session, 'session');
  }
}
