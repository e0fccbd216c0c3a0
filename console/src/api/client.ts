import { LANGUAGE_HEADER } from '../../../src/platform/messages/language';
import { withFieldName } from '../components/field-problem';
import { defineMessages, language } from '../messages';
import type { components, paths } from './generated';
import { parseJson, stringifyJson } from './json';
import { workspaceHeader, workspaceId } from './workspace';

const say = defineMessages({
  unreachable: {
    en: 'Sheaf cannot be reached. Check your connection.',
    ru: 'Нет связи с Sheaf. Проверьте соединение.',
  },
  answered: { en: 'Sheaf answered with {status}.', ru: 'Sheaf ответил статусом {status}.' },
});

export type Schemas = components['schemas'];

type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';
export type PathFor<M extends Method> = { [P in keyof paths]: paths[P][M] extends undefined ? never : P }[keyof paths];
type JsonIn<T> = T extends { content: { 'application/json': infer Body } } ? Body : undefined;
export type ResultOf<M extends Method, P extends keyof paths> = paths[P][M] extends { responses: infer R }
  ? JsonIn<R[keyof R]>
  : never;
export type BodyOf<M extends Method, P extends keyof paths> = paths[P][M] extends { requestBody?: infer B }
  ? JsonIn<B>
  : never;

/** Those that the path names, such as `id`, go into it. The others that have a value go into the query. */
export type Params = Record<string, string | number | boolean | null | undefined>;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly fields: { field: string; message: string; reason?: { code: string } }[] = [],
  ) {
    super(detail);
  }
}

/** What an error says about one field, for a form to show beside it. */
export function fieldError(error: unknown, field: string): string | undefined {
  return error instanceof ApiError ? error.fields.find((entry) => entry.field === field)?.message : undefined;
}

/** What an error says about an entry of a field such as `headers`, after that entry's name. */
export function errorWithin(error: unknown, field: string): string | undefined {
  const entry = error instanceof ApiError && error.fields.find((each) => each.field.startsWith(`${field}.`));
  return entry ? withFieldName(entry.field.slice(field.length + 1), entry.message) : undefined;
}

export function urlOf(path: string, params: Params = {}): string {
  const given = Object.entries(params).filter(([name, value]) => (value ?? '') !== '' && !path.includes(`{${name}}`));
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return (
    path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(params[name] ?? '')) + (query && `?${query}`)
  );
}

/** For a link to the API, which the browser follows without the workspace's header. */
export const downloadUrl = (path: string, params: Params): string =>
  urlOf(path, { ...params, workspace: workspaceId() });

async function send(
  method: Method,
  path: string,
  params?: Params,
  body?: unknown,
  signal?: AbortSignal,
): Promise<unknown> {
  const response = await fetch(urlOf(path, params), {
    method: method.toUpperCase(),
    headers: {
      'x-requested-with': 'console',
      [LANGUAGE_HEADER]: language(),
      ...workspaceHeader(),
      ...(body !== undefined && !(body instanceof Blob) && { 'content-type': 'application/json' }),
    },
    body: body === undefined || body instanceof Blob ? body : stringifyJson(body),
    signal,
  }).catch(() => {
    throw new ApiError(0, 'unreachable', say.unreachable());
  });
  const result = response.headers.get('content-type')?.includes('json') ? parseJson(await response.text()) : undefined;
  if (response.ok) return result;
  // Sheaf's own errors are JSON, so this is a proxy in front of it.
  if (!result && response.status >= 502) throw new ApiError(response.status, 'unreachable', say.unreachable());
  const {
    code = 'error',
    detail,
    errors,
  } = (result ?? {}) as { code?: string; detail?: string; errors?: ApiError['fields'] };
  throw new ApiError(response.status, code, detail ?? say.answered({ status: response.status }), errors);
}

const caller =
  <M extends Method>(method: M) =>
  <P extends PathFor<M>>(path: P, params?: Params, body?: BodyOf<M, P>, signal?: AbortSignal) =>
    send(method, path, params, body, signal) as Promise<ResultOf<M, P>>;

/** Posts a file as the whole body. */
export const upload = <P extends PathFor<'post'>>(path: P, params: Params, file: Blob): Promise<ResultOf<'post', P>> =>
  send('post', path, params, file) as Promise<ResultOf<'post', P>>;

/** Sheaf's public API, typed from its OpenAPI document: `api.post('/api/bundles/{id}/start', { id }, { held })`. */
export const api = {
  get: caller('get'),
  post: caller('post'),
  put: caller('put'),
  patch: caller('patch'),
  delete: caller('delete'),
};
