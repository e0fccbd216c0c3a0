import { Injectable } from '@nestjs/common';
import { Counter, Histogram, Registry } from 'prom-client';
import { Clock, SECOND } from '../clock/clock.js';
import type { Transaction } from '../database/database.js';

const ATTEMPT_KINDS = ['step', 'poll', 'endpoint_call'] as const;
const OUTCOMES = ['ok', 'partner', 'timeout', 'connection', 'config'] as const;
const TIMERS = ['resend', 'delay', 'poll', 'schedule', 'noon_check'] as const;

type AttemptKind = (typeof ATTEMPT_KINDS)[number];
type Outcome = (typeof OUTCOMES)[number];
type Timer = (typeof TIMERS)[number];

/** What one service has done since its start. Labels come from fixed lists, so they hold no user's data. */
@Injectable()
export class Metrics {
  readonly registry = new Registry();

  private readonly attempts = new Counter({
    name: 'sheaf_attempts_total',
    help: 'Committed attempts, by kind and by outcome: ok, or the type of error.',
    labelNames: ['kind', 'outcome'],
    registers: [this.registry],
  });

  private readonly webhooks = new Counter({
    name: 'sheaf_webhooks_total',
    help: 'Answered calls to webhook URLs, by HTTP status.',
    labelNames: ['status'],
    registers: [this.registry],
  });

  private readonly lateness = new Histogram({
    name: 'sheaf_timer_lateness_seconds',
    help: 'How long after its time a timer fired.',
    labelNames: ['timer'],
    buckets: [0.25, 0.5, 1, 2, 5, 15, 60, 300, 3600],
    registers: [this.registry],
  });

  constructor(private readonly clock: Clock) {
    // Prometheus sees no increase in a series that first appears at 1.
    for (const kind of ATTEMPT_KINDS) for (const outcome of OUTCOMES) this.attempts.inc({ kind, outcome }, 0);
    for (const status of [200, 500, 503]) this.webhooks.inc({ status }, 0);
    for (const timer of TIMERS) this.lateness.zero({ timer });
  }

  /** Counts the attempt if the transaction commits. */
  attempted(tx: Transaction, kind: AttemptKind, outcome?: Outcome): void {
    tx.afterCommit(() => this.committedAttempt(kind, outcome));
  }

  committedAttempt(kind: AttemptKind, outcome: Outcome = 'ok'): void {
    this.attempts.inc({ kind, outcome });
  }

  answeredWebhook(status: number): void {
    this.webhooks.inc({ status });
  }

  /** Records the timer's lateness if the transaction commits. */
  fired(tx: Transaction, timer: Timer, dueAt: Date): void {
    tx.afterCommit(() => this.hasFired(timer, dueAt));
  }

  /** For a firing that is already committed. */
  hasFired(timer: Timer, dueAt: Date): void {
    this.lateness.observe({ timer }, Math.max(0, this.clock.now().getTime() - dueAt.getTime()) / SECOND);
  }
}
