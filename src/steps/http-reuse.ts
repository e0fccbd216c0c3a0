import { isDeepStrictEqual } from 'node:util';
import type { StepContext } from '../catalog/step-context.js';
import type { Done, Failed } from '../catalog/step-result.js';
import { toFailure } from '../platform/failure.js';
import { parseJson } from '../platform/json/json.js';
import { quoted } from '../platform/messages/messages.js';
import { serviceText } from '../requests/answer.rules.js';
import type { Paging } from '../requests/paging/paging.rules.js';
import type { RequestSender } from '../requests/request-sender.js';
import type { Answer, RequestSpec } from '../requests/request.schema.js';

interface HttpStep {
  request: RequestSpec;
  items: string | null;
  paging: Paging | null;
}

/** The journal holds an answer as these settings fetched and read it, and so cannot tell what others would give. */
function readingOf({ request: { connectionId, readAs, charset, redirectAsGet }, items, paging }: HttpStep): object {
  return { connectionId, readAs, charset, redirectAsGet, items, paging };
}

const judgingOf = ({ request: { errorWhen, okStatuses } }: HttpStep): object => ({ errorWhen, okStatuses });

/** What an edited `http` step makes of the answer that it got before the edit, to the same request. */
export async function reuseAnswer(
  step: HttpStep,
  { step: before, result }: { step: HttpStep; result: Done | Failed },
  context: StepContext,
  { sender }: { sender: RequestSender },
): Promise<Done | Failed | undefined> {
  if (!isDeepStrictEqual(readingOf(step), readingOf(before))) return undefined;
  const { request, response } = result;
  if (!request || !response) return step.request.timeoutMs === before.request.timeoutMs ? result : undefined;
  if (isDeepStrictEqual(judgingOf(step), judgingOf(before))) return result;
  if (step.items || step.paging) return undefined;

  const hasFailed = await sender.hasFailed(request, response, step.request, { scope: context.scope, field: 'request' });
  if (!hasFailed) return { status: 'done', request, response };
  const masked = parseJson(context.protect(response).data) as Answer;
  return { status: 'failed', request, response, error: toFailure('partner', quoted(serviceText(masked))) };
}
