import { Field } from '../catalog/field.js';
import { field } from '../catalog/fields.js';
import { HttpPages } from '../catalog/http-pages.js';
import { checkPaging, pagingField } from '../catalog/paging-field.js';
import { defineStep } from '../catalog/step-kind.js';
import { checkRequest, requestField } from '../connections/connection-fields.js';
import { ANSWER_NAMES } from '../expressions/names.js';
import { Settings } from '../platform/config/settings.js';
import { PageParser } from '../requests/paging/page-parser.js';
import { firstPosition, scopeAt, urlAt } from '../requests/paging/paging.rules.js';
import { RequestSender } from '../requests/request-sender.js';
import { reuseAnswer } from './http-reuse.js';

const fold = { en: 'Lists and pages', ru: 'Списки и страницы' };
const sees = ['page', ...ANSWER_NAMES];
const pagingOfStep = pagingField({ fold, sees }, {});

export default defineStep({
  type: 'http',
  label: { en: 'Call a service', ru: 'Вызвать сервис' },
  description: { en: 'Send an HTTP request to any API or URL', ru: 'Отправить HTTP-запрос к любому API или URL' },
  summary: { en: '{request_method} {request_url}', ru: '{request_method} {request_url}' },
  icon: 'world',
  rank: 10,
  fields: {
    // It is checked with its sibling `paging`, which decides whether it can read `page`.
    request: new Field({ ...requestField({ label: { en: 'Request', ru: 'Запрос' } }).spec, check: undefined }),
    items: field
      .expression({
        label: { en: 'List of items in the answer', ru: 'Список элементов в ответе' },
        help: {
          en: "The step's body is then the items of all pages.",
          ru: 'Тогда в body шага будут элементы всех страниц.',
        },
        control: 'listToPick',
        fold,
        sees,
      })
      .optional(),
    paging: pagingOfStep.withSchema(pagingOfStep.spec.schema.meta({ id: 'StepPaging' })).optional(),
  },
  initial: { key: 'call', request: { method: 'GET' } },
  needs: { parser: PageParser, settings: Settings, sender: RequestSender },
  effect: {
    on: 'outside',
    warning: { en: 'This really sends the request.', ru: 'Запрос будет отправлен по-настоящему.' },
    reuse: reuseAnswer,
    preview({ request, paging }, { http, scope }) {
      if (!paging) return http.preview({ request, field: 'request' });
      const position = firstPosition(paging);
      const changeUrl = (built: URL): URL => urlAt(paging, position, built);
      return http.preview({ request, field: 'request', scope: scopeAt(position, scope), changeUrl });
    },
  },

  check({ request, paging }, check) {
    checkRequest(request, 'request', paging ? check.seeing(['page']) : check);
    checkPaging(paging, request, check);
  },

  run({ request, items, paging }, context, { parser, settings }) {
    if (!items && !paging) return context.http.send({ request, field: 'request' });
    return new HttpPages({ request, items: items ?? 'body', paging }, context, parser, settings.env).readAll();
  },
});
