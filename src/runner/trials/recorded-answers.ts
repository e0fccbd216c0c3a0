import { isDeepStrictEqual } from 'node:util';
import { STEP_KINDS, type Step } from '../../catalog/step-kind.js';
import type { Failed, StepResult } from '../../catalog/step-result.js';
import { VARS } from '../../expressions/names.js';
import { addressText, type StepAddress } from '../../journal/step-address.js';
import { stringifyJson, type JsonObject } from '../../platform/json/json.js';
import { sha256 } from '../../platform/secrets/cipher.js';
import type { SentRequest } from '../../requests/request.schema.js';
import type { AttemptSetting } from '../step-executor.js';
import { addressOf, type Position } from '../traversal.js';
import type { Dependencies } from './dependencies.js';
import type { DrySteps } from './dry-steps.js';
import { resultOf, wasMade, type Moment, type RecordedStep, type Recording } from './recording.js';
import { isSameRequest, withoutDerived } from './request.rules.js';

/** What a step hands over: its request if it makes one, and its settings with their values filled in. */
export interface Outgoing {
  request?: SentRequest;
  settings: JsonObject;
}

export type Answered =
  | { type: 'recorded'; recorded: RecordedStep; result: StepResult }
  /** The step would fail before it sends anything. */
  | { type: 'failed'; result: Failed }
  /** It would hand over something that it did not then, so no answer is on record. */
  | { type: 'none'; outgoing: Outgoing; hasSameRequest: boolean };

export interface Playback {
  recording: Recording;
  dependencies: Dependencies;
  dry: DrySteps;
  /** For the draft's steps. */
  settingFor: (position: Position, moment: Moment) => AttemptSetting;
  /** The zone of the version that ran. */
  recordedZone: string;
  /** The keys that renamed steps had then. */
  oldKeys?: Map<string, string>;
}

const fingerprintOf = (stepKey: string, request: SentRequest): string =>
  sha256(stepKey + stringifyJson(withoutDerived(request))).toString('latin1');

/** Answers a draft's steps from a past execution, but only those that hand over just what they did then. */
export class RecordedAnswers {
  /** Each recorded answer is given out once: to the step and item at this address. */
  private readonly takenBy = new Map<RecordedStep, string>();
  private byRequest: Map<string, RecordedStep[]> | undefined;

  constructor(private readonly playback: Playback) {}

  /** What the step did in its own place. */
  recordedAt(step: Step, position: Position): RecordedStep | undefined {
    return this.playback.recording.at(this.oldAddressOf(step, position));
  }

  /** With the time and the seed of then, so that `$now()` and `$uuid()` give what they gave. */
  settingAt(step: Step, position: Position): AttemptSetting {
    return this.playback.settingFor(position, this.playback.recording.momentAt(this.oldAddressOf(step, position)));
  }

  isTaken(recorded: RecordedStep): boolean {
    return this.takenBy.has(recorded);
  }

  async outgoingOf(recorded: RecordedStep): Promise<Outgoing> {
    const settings = await this.playback.dry.filledSettings(recorded.step, this.oldSetting(recorded).scope);
    return { request: recorded.attempt.request, settings };
  }

  /** For a step with an effect. */
  async answer(step: Step, position: Position): Promise<Answered> {
    const { dry } = this.playback;
    const address = addressText(addressOf(step, position));
    const isFree = (other: RecordedStep): boolean =>
      other.step.type === step.type && wasMade(other) && (this.takenBy.get(other) ?? address) === address;
    const setting = this.settingAt(step, position);
    const settings = await dry.filledSettings(step, setting.scope);
    const hasSameSettings = async (other: RecordedStep): Promise<boolean> =>
      isDeepStrictEqual(settings, (await this.outgoingOf(other)).settings);
    const own = [this.recordedAt(step, position)].find((other) => other && isFree(other));

    // A preview of such a step reads what Sheaf stores today, which says nothing about then.
    const isInSheaf = STEP_KINDS.of(step).effect.on === 'sheaf';
    if (own && isInSheaf && (await hasSameSettings(own))) return this.take(own, address, resultOf(own));

    const preview = await dry.preview(step, setting);
    if (preview.status === 'failed') return { type: 'failed', result: preview };
    const { request } = preview;
    let recorded = own;
    if (request && !(own && (await this.hadRequest(own, request, step)))) {
      // A list that has gained or lost an item moves the others to new places.
      const moved = position.items.length > 0 ? this.withRequest(this.oldAddressOf(step, position), request) : [];
      recorded = moved.find((other) => other !== own && isFree(other));
    }
    if (!recorded) return { type: 'none', outgoing: { request, settings }, hasSameRequest: false };

    const result = resultOf(recorded);
    if (await hasSameSettings(recorded)) return this.take(recorded, address, result);
    const reused = await dry.reuse(step, { step: recorded.step, result }, setting);
    if (reused) return this.take(recorded, address, reused);
    return { type: 'none', outgoing: { request, settings }, hasSameRequest: recorded === own };
  }

  private take(recorded: RecordedStep, address: string, result: StepResult): Answered {
    this.takenBy.set(recorded, address);
    return { type: 'recorded', recorded, result };
  }

  private async hadRequest(recorded: RecordedStep, request: SentRequest, step: Step): Promise<boolean> {
    const sent = recorded.attempt.request;
    if (sent && isSameRequest(sent, request)) return true;
    if (this.playback.dependencies.reads(step, VARS)) return false;
    // The journal may hold a later page's request, or none if signing in failed. The old step tells its first.
    const rebuilt = await this.playback.dry.preview(recorded.step, this.oldSetting(recorded));
    return rebuilt.request !== undefined && isSameRequest(rebuilt.request, request);
  }

  private withRequest({ stepKey }: StepAddress, request: SentRequest): RecordedStep[] {
    if (!this.byRequest) {
      this.byRequest = new Map();
      for (const recorded of this.playback.recording.steps) {
        if (!recorded.attempt.request) continue;
        const fingerprint = fingerprintOf(recorded.step.key, recorded.attempt.request);
        const alike = this.byRequest.get(fingerprint);
        if (alike) alike.push(recorded);
        else this.byRequest.set(fingerprint, [recorded]);
      }
    }
    return this.byRequest.get(fingerprintOf(stepKey, request)) ?? [];
  }

  private oldAddressOf(step: Step, position: Position): StepAddress {
    return { ...addressOf(step, position), stepKey: this.playback.oldKeys?.get(step.key) ?? step.key };
  }

  private oldSetting({ position, moment }: RecordedStep): AttemptSetting {
    const setting = this.playback.settingFor(position, moment);
    return { ...setting, scope: { ...setting.scope, zone: this.playback.recordedZone } };
  }
}
