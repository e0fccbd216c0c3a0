import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { ProblemFilter } from '../../platform/api/problem.filter.js';
import { Intake, type Webhook } from './intake.js';

type WebhookRequest = FastifyRequest<{ Params: { token: string }; Body: Buffer | undefined }>;

function webhookOf({ params, url, raw, body }: WebhookRequest): Webhook {
  const search = url.includes('?') ? url.slice(url.indexOf('?') + 1) : '';
  return { token: params.token, search, headers: raw.headers, bytes: body ?? Buffer.alloc(0) };
}

/** Plain Fastify routes: a webhook needs its raw bytes, and none of the guards and pipes that the API pays for. */
@Injectable()
export class WebhookRoutes implements OnModuleInit {
  constructor(
    private readonly host: HttpAdapterHost,
    private readonly intake: Intake,
    private readonly problems: ProblemFilter,
  ) {}

  onModuleInit(): void {
    // Awaiting this would finish the API's routes too, before Nest has given them its error handler.
    void this.host.httpAdapter.getInstance<FastifyInstance>().register((routes, _options, done) => {
      // Fastify answers 415 to a Content-Type that it cannot parse. The sender's own stays in `raw.headers`.
      routes.addHook('onRequest', (request, _reply, next) => {
        request.headers = { 'content-type': 'application/octet-stream' };
        next();
      });
      routes.removeAllContentTypeParsers();
      routes.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, bytes, parsed) => parsed(null, bytes));
      routes.setErrorHandler((error, _request, reply) => this.problems.send(reply, this.problems.problemOf(error)));
      routes.route({
        method: ['POST', 'PUT'],
        url: '/hooks/:token',
        handler: (request: WebhookRequest) => this.intake.receive(webhookOf(request)),
      });
      done();
    });
  }
}
