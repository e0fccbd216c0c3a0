import { Injectable } from '@nestjs/common';
import { ErrorReports } from '../notifications/error-reports.js';
import { localPeriod, type Letter, type Reader } from '../notifications/letter.js';
import { Notifications } from '../notifications/notifications.service.js';
import { Clock, plus } from '../platform/clock/clock.js';
import type { Transaction } from '../platform/database/database.js';
import { Metrics } from '../platform/metrics/metrics.js';
import type { Failure } from '../requests/failure.js';
import type { MadeCall } from './calls.service.js';
import { DISABLE_AT_FAILURES, fateAfter, healthAfter } from './delivery.rules.js';
import { Endpoint, EndpointCall, EndpointEvent } from './endpoint.entity.js';
import { EndpointEvents } from './events.service.js';

function disabledLetter({ id, name }: Endpoint, at: Date, last: Failure, { timezone, publicUrl }: Reader): Letter {
  return {
    subject: `Sheaf disabled the endpoint "${name}"`,
    heading: 'An endpoint has been disabled',
    intro: `${DISABLE_AT_FAILURES} calls in a row failed, so Sheaf has stopped calling it.`,
    sections: [
      {
        title: name,
        facts: [['Disabled', localPeriod(at, at, timezone)]],
        quote: `Last error: ${last.message}`,
        advice:
          'Its events are held, and none is lost. Mend the receiver, send a test call, enable the endpoint, and recover them.',
        link: { label: 'Open the endpoint', url: `${publicUrl}/endpoints/${id}` },
      },
    ],
    footer: 'Sheaf always writes when it disables an endpoint, whatever your profile says.',
  };
}

/** Records a delivery's attempt, with all that follows from it. */
@Injectable()
export class DeliveryRecorder {
  constructor(
    private readonly clock: Clock,
    private readonly metrics: Metrics,
    private readonly events: EndpointEvents,
    private readonly notifications: Notifications,
    private readonly reports: ErrorReports,
  ) {}

  async record(tx: Transaction, event: EndpointEvent, { row, result, error }: MadeCall): Promise<void> {
    const [endpoint] = await tx.query<Endpoint>('SELECT * FROM endpoints WHERE id = $1 FOR NO KEY UPDATE', [
      event.endpointId,
    ]);
    if (!endpoint) return;
    const now = this.clock.now();
    const health = healthAfter(endpoint, result);
    const fate = fateAfter(row.attempt, result, health);
    const { affected } = await tx.orm.update(
      EndpointEvent,
      { id: event.id, claim: event.claim as string },
      {
        status: fate.status,
        attempts: row.attempt,
        claim: null,
        dueAt: fate.status === 'pending' ? plus(now, fate.pauseMs) : null,
        finishedAt: fate.status === 'delivered' || fate.status === 'failed' ? now : null,
        ...(fate.status !== 'pending' && { sealedHeaders: null }),
      },
    );
    if (!affected) return;

    this.metrics.attempted(tx, 'endpoint_call', error?.type);
    await tx.orm.insert(EndpointCall, row);
    if (health.consecutiveFailures !== endpoint.consecutiveFailures) await tx.orm.update(Endpoint, endpoint.id, health);
    if (!error) return;
    if (fate.status === 'failed') await this.report(tx, endpoint, event, error);
    if (health.status !== endpoint.status) await this.disable(tx, endpoint, error);
  }

  private report(tx: Transaction, { id, userId, name }: Endpoint, event: EndpointEvent, error: Failure): Promise<void> {
    const source = { userId, sourceId: id, endpointName: name, executionId: event.id, arrivedAt: event.createdAt };
    return this.reports.add(tx, [{ ...source, ...error, stepKey: '', resendsUsedUp: false }]);
  }

  private async disable(tx: Transaction, endpoint: Endpoint, last: Failure): Promise<void> {
    await this.events.holdPending(tx, endpoint.id);
    const notice = { type: 'endpoint_disabled', endpointId: endpoint.id, endpointName: endpoint.name } as const;
    await this.notifications.notify(tx, endpoint.userId, notice, (reader) =>
      disabledLetter(endpoint, this.clock.now(), last, reader),
    );
  }
}
