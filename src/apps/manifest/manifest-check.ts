import type { z } from 'zod';
import { AUTH_KINDS } from '../../catalog/auth-kind.js';
import { checkPaging } from '../../catalog/paging-field.js';
import { ANSWER_NAMES, LOOP_NAMES } from '../../expressions/names.js';
import { fieldErrors, inputMessages } from '../../platform/api/issues.js';
import { invalid, invalidFields, MOST_FIELD_ERRORS, type FieldError } from '../../platform/api/problem.js';
import { defineMessages } from '../../platform/messages/messages.js';
import { isCredentialParameter } from '../../platform/secrets/credential-names.js';
import { TimeSlice } from '../../platform/threads/time-slice.js';
import { FieldCheck } from '../../requests/field-check.js';
import { pagingOf, requestSpecOf } from '../actions/request-spec.js';
import { isFilledInAtSignIn } from '../connections/auth-templates.js';
import { checkEvent } from '../events/event-check.js';
import { asShape } from '../inputs/shapes.js';
import { ANY_REQUEST, requestsOf, type Action, type ActionRequest } from './action.schema.js';
import { boundLength, withFunctions } from './functions.js';
import { manifestSchema, type AppAuth, type AppConnection, type Lookup, type Manifest } from './manifest.schema.js';
import type { AppPaging, AppRequest, PartHead, WrittenShape } from './parts.schema.js';
import { isPattern } from './patterns.js';

const messages = defineMessages('manifest', {
  undeclared: { en: 'names "{name}", which is not in {place}', ru: 'называет «{name}», а в {place} такого нет' },
  badPattern: { en: 'is not a valid regular expression', ru: 'не является допустимым регулярным выражением' },
  misplacedEscape: {
    en: 'works only on an input of the type text that is not inside another input',
    ru: 'работает только у поля ввода типа text, которое не вложено в другое поле',
  },
  oneWay: {
    en: 'needs exactly one of request, requests and operation',
    ru: 'должно иметь ровно одно из полей request, requests и operation',
  },
  urlOrCall: {
    en: 'needs a url, or a call if the app has a driver',
    ru: 'должно иметь url, а если у приложения есть driver, то call',
  },
  reservedKey: {
    en: 'is the key of an action that every app has',
    ru: 'это ключ действия, которое есть у каждого приложения',
  },
  keyNeeded: {
    en: 'each of several requests needs a key of its own',
    ru: 'каждому из нескольких запросов нужен свой ключ key',
  },
  queryWithDefaults: {
    en: 'must be an object of parameters, since defaults has a query',
    ru: 'должно быть объектом с параметрами, так как query есть в defaults',
  },
  unknownAuth: { en: 'must be one of {types}', ru: 'должно быть одним из: {types}' },
  functionsTooLong: {
    en: 'their length times the number of their uses may be {limit, number} at most',
    ru: 'их длина, умноженная на число вызовов, может быть не больше {limit, number}',
  },
  writtenSecret: {
    en: 'holds a secret, and a manifest is not encrypted; make it a secret field of the connection',
    ru: 'содержит секрет, а манифест не шифруется; сделайте его секретным полем подключения',
  },
});

const MOST_BOUND_LENGTH = 5_000_000;

/** A shorter text is a stand-in, such as the password X beside an API key. */
const SHORTEST_SECRET = 12;

const isWrittenSecret = (value: unknown): boolean =>
  typeof value === 'string' && value.length >= SHORTEST_SECRET && !value.includes('{{');

/** Of a union's alternatives, the one that is of the value's own type says what is wrong. */
function errorsOf(issue: z.core.$ZodIssue): FieldError[] {
  const within = (inner: z.core.$ZodIssue): FieldError[] =>
    errorsOf({ ...inner, path: [...issue.path, ...inner.path] });
  if (issue.code === 'invalid_key') return issue.issues.flatMap(within);
  if (issue.code === 'invalid_type' && issue.input === undefined) {
    return fieldErrors(issue).map(({ field }) => ({ field, message: inputMessages.required() }));
  }
  if (issue.code !== 'invalid_union') return fieldErrors(issue);
  const isOtherType = ({ code, path }: z.core.$ZodIssue): boolean =>
    path.length === 0 && (code === 'invalid_type' || (code === 'invalid_value' && typeof issue.input === 'object'));
  const meant = issue.errors.find((issues) => !issues.some(isOtherType));
  return meant ? meant.flatMap(within) : fieldErrors(issue);
}

/** Finds what a manifest's schema cannot see: bad expressions, and names of things that it does not have. */
export class ManifestCheck {
  constructor(readonly manifest: Manifest) {}

  /** `check` stands at the object that holds the request, and says which names it sees beside `connection`. */
  request(request: AppRequest, field: string, check: FieldCheck): void {
    const { driver, connection, defaults } = this.manifest;
    const here = check.seeing(['connection']);
    if (request.call ? !driver || request.url : !request.url) return here.fail(field, messages.urlOrCall());
    if (request.call) here.template(`${field}.call`, request.call);
    else here.request(field, requestSpecOf({}, request), connection !== undefined);
    if (typeof request.query === 'string' && defaults?.query) here.fail(`${field}.query`, messages.queryWithDefaults());
    this.named(request.base, connection?.baseUrls, 'connection.baseUrls', `${field}.base`, here);
    this.settings(request, here.within(field));
  }

  /** Checks the inputs and the output of an action or an event. */
  part({ input = {}, output }: PartHead, check: FieldCheck): void {
    for (const [name, shape] of Object.entries(input)) {
      const here = check.within(`input.${name}`);
      this.shape(shape, here, true);
      here.seeing(['value', 'input']).expression('escape', asShape(shape).escape ?? null);
    }
    if (output) this.shape(output, check.within('output'));
  }

  async all(check: FieldCheck): Promise<void> {
    const {
      connection,
      defaults,
      choices = {},
      dynamicFields = {},
      schemas = {},
      actions = {},
      events = {},
    } = this.manifest;
    if (connection) this.connection(connection, check.within('connection'));
    if (defaults) {
      const here = check.within('defaults').seeing(['connection']);
      here.template('headers', defaults.headers ?? null);
      here.template('query', defaults.query ?? null);
      here.seeing(ANSWER_NAMES).expression('errorWhen', defaults.errorWhen ?? null);
      this.settings(defaults, here);
    }
    for (const [name, lookup] of Object.entries(choices)) this.lookup(lookup, check.within(`choices.${name}`));
    for (const [name, lookup] of Object.entries(dynamicFields))
      this.lookup(lookup, check.within(`dynamicFields.${name}`));
    for (const [name, shape] of Object.entries(schemas)) this.shape(shape, check.within(`schemas.${name}`));
    for (const [key, event] of Object.entries(events)) {
      const here = check.within(`events.${key}`);
      this.part(event, here);
      checkEvent(event, here, this);
    }
    const slice = new TimeSlice();
    for (const [key, action] of Object.entries(actions)) {
      if (key === ANY_REQUEST) check.fail(`actions.${key}`, messages.reservedKey());
      const ways = [action.request, action.requests, action.operation].filter(Boolean);
      if (ways.length !== 1) check.fail(`actions.${key}`, messages.oneWay());
      this.action(action, check.within(`actions.${key}`));
      await slice.yieldIfOver();
    }
  }

  private named(
    name: string | undefined,
    among: object | undefined,
    place: string,
    field: string,
    check: FieldCheck,
  ): void {
    if (name !== undefined && !Object.hasOwn(among ?? {}, name))
      check.fail(field, messages.undeclared({ name, place }));
  }

  private pattern(source: string | undefined, field: string, check: FieldCheck): void {
    if (source !== undefined && !isPattern(source)) check.fail(field, messages.badPattern());
  }

  private settings(settings: Pick<AppRequest, 'errors' | 'headers' | 'query'>, check: FieldCheck): void {
    for (const [at, { when, message }] of (settings.errors ?? []).entries()) {
      const rule = check.within(`errors[${at}]`).seeing(ANSWER_NAMES);
      rule.expression('when', when);
      rule.expression('message', message ?? null);
    }
    for (const part of ['headers', 'query'] as const) {
      for (const [name, value] of Object.entries(settings[part] ?? {})) {
        if (isCredentialParameter(name) && isWrittenSecret(value))
          check.fail(`${part}.${name}`, messages.writtenSecret());
      }
    }
  }

  private shape(shape: WrittenShape, check: FieldCheck, isInput = false): void {
    if (typeof shape === 'string') return;
    if (shape.escape && !(isInput && shape.type === 'text')) check.fail('escape', messages.misplacedEscape());
    const { choices, dynamicFields, schemas } = this.manifest;
    this.named(shape.choices, choices, 'choices', 'choices', check);
    this.named(shape.dynamicFields, dynamicFields, 'dynamicFields', 'dynamicFields', check);
    for (const name of [shape.ref ?? []].flat()) this.named(name, schemas, 'schemas', 'ref', check);
    this.pattern(shape.extract, 'extract', check);
    for (const [name, inner] of Object.entries(shape.fields ?? {})) this.shape(inner, check.within(`fields.${name}`));
    if (shape.items) this.shape(shape.items, check.within('items'));
    if (shape.others) this.shape(shape.others, check.within('others'));
  }

  private connection({ fields = {}, baseUrl, baseUrls, auth, check: request }: AppConnection, check: FieldCheck): void {
    for (const [name, field] of Object.entries(fields)) {
      this.pattern(field.extract, `fields.${name}.extract`, check);
      this.pattern(field.pattern, `fields.${name}.pattern`, check);
      if (field.secret && field.default !== undefined) check.fail(`fields.${name}.default`, messages.writtenSecret());
    }
    const here = check.seeing(['connection']);
    here.template('baseUrl', baseUrl ?? null);
    here.template('baseUrls', baseUrls ?? null);
    if (Array.isArray(auth)) auth.forEach((each, at) => this.auth(each, here.within(`auth[${at}]`)));
    else if (auth) this.auth(auth, here.within('auth'));
    if (request) this.request(request, 'check', check);
  }

  private auth({ type, when, ...values }: AppAuth, check: FieldCheck): void {
    const kind = AUTH_KINDS.all.find((known) => known.type === type);
    if (!kind)
      return check.fail('type', messages.unknownAuth({ types: AUTH_KINDS.all.map((each) => each.type).join(', ') }));
    check.expression('when', when ?? null);
    for (const [name, value] of Object.entries(values)) {
      const field = Object.hasOwn(kind.fields, name) ? kind.fields[name] : undefined;
      if (!field) check.fail(name, inputMessages.unknownField());
      else if (field.spec.type === 'secret' && isWrittenSecret(value)) check.fail(name, messages.writtenSecret());
      else if (!isFilledInAtSignIn(field)) check.seeing(['redirectUrl']).template(name, value);
    }
  }

  private list(
    request: AppRequest,
    { items, paging }: { items?: string; paging?: AppPaging },
    check: FieldCheck,
  ): void {
    const answered = check.seeing(['connection', 'page', ...ANSWER_NAMES]);
    answered.expression('items', items ?? null);
    if (paging && 'next' in paging) answered.expression('paging.next', paging.next ?? null);
    checkPaging(pagingOf(paging), requestSpecOf({}, request), check);
  }

  private lookup({ request, items, paging, dependsOn, ...ofItem }: Lookup, check: FieldCheck): void {
    const here = check.seeing(['connection', 'input', 'search']);
    this.request(request, 'request', paging ? here.seeing(['page']) : here);
    this.list(request, { items, paging }, here);
    for (const [name, source] of Object.entries(ofItem)) {
      here.seeing(name === 'send' ? ['item', 'value'] : LOOP_NAMES).expression(name, source);
    }
  }

  private action(action: Action, check: FieldCheck): void {
    this.part(action, check);
    const here = check.seeing(['connection', 'input', 'requests']);
    const keys = new Set<string | undefined>([undefined]);
    for (const [at, request] of requestsOf(action).entries()) {
      const field = action.requests ? `requests[${at}]` : 'request';
      if (action.requests && keys.has(request.key)) here.fail(`${field}.key`, messages.keyNeeded());
      keys.add(request.key);
      this.actionRequest(request, field, here);
    }
    if (action.operation) {
      const { method, path, styles, body, contentType, ...settings } = action.operation;
      this.request({ ...settings, url: '/' }, 'operation', here);
    }
    check.seeing(['connection', 'input']).expression('lock', action.lock ?? null);
    here.seeing(ANSWER_NAMES).expression('result', action.result ?? null);
  }

  private actionRequest(request: ActionRequest, field: string, check: FieldCheck): void {
    this.request(request, field, request.paging ? check.seeing(['page']) : check);
    const here = check.within(field);
    this.list(request, request, here);
    here.expression('when', request.when ?? null);
    here.expression('limit', request.limit ?? null);
    request.refuse?.forEach(({ when }, at) => here.expression(`refuse[${at}].when`, when));
  }
}

/** Throws a 400 that names each bad field. */
export async function checkManifest(given: unknown): Promise<Manifest> {
  const parsed = manifestSchema.safeParse(given, { reportInput: true });
  if (!parsed.success) throw invalidFields(parsed.error.issues.slice(0, MOST_FIELD_ERRORS).flatMap(errorsOf));
  const { anchors, ...manifest } = parsed.data;
  if (boundLength(manifest, manifest.functions) > MOST_BOUND_LENGTH) {
    throw invalid('functions', messages.functionsTooLong({ limit: MOST_BOUND_LENGTH }));
  }
  const check = new FieldCheck();
  await new ManifestCheck(withFunctions(manifest, manifest.functions)).all(check);
  if (check.findings.errors.length > 0) throw invalidFields(check.findings.errors);
  return manifest;
}
