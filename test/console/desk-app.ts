import { reply } from '../support/world.js';

const ticket = { fields: { id: { type: 'integer', label: 'Ticket number' }, subject: 'string' } };

export const DESK = {
  name: 'Desk',
  description: { en: 'Tickets and teams.', ru: 'Заявки и команды.' },
  category: 'projects',
  checkedAgainst: ['The API reference of Desk, version 2.'],
  connection: {
    help: 'Open Settings in Desk, and create a token.',
    fields: {
      site: { type: 'url', label: 'Site' },
      token: { secret: true, label: 'Token', help: 'It begins with dk.' },
    },
    baseUrl: '{{ connection.site }}',
    auth: { type: 'bearer', token: '{{ connection.token }}' },
    check: { url: '/me' },
  },
  choices: {
    teams: { request: { url: '/teams' }, value: 'item.id', label: 'item.name' },
    agents: {
      dependsOn: ['team'],
      request: { url: '/teams/{{ input.team }}/agents', query: { q: '{{ search }}' } },
      value: 'item.id',
      label: 'item.name',
    },
  },
  dynamicFields: { custom: { request: { url: '/fields' }, name: 'item.code', label: 'item.title' } },
  actions: {
    createTicket: {
      label: { en: 'Open a desk ticket', ru: 'Создать заявку' },
      input: {
        subject: { label: 'Subject', required: true },
        team: { type: 'integer', label: 'Team', choices: 'teams' },
        agents: { label: 'Agents', items: 'string', choices: 'agents' },
        urgent: { type: 'boolean', label: 'Urgent' },
        tags: { label: 'Tags', items: 'string' },
        custom: { label: 'Custom fields', dynamicFields: 'custom' },
      },
      request: { method: 'POST', url: '/tickets', json: '{{ input }}' },
      output: ticket,
    },
    findTicket: {
      label: 'Find a desk ticket',
      input: { email: { label: 'E-mail' }, phone: { label: 'Phone' }, note: { label: 'Note' } },
      request: {
        url: '/tickets',
        refuse: [{ when: '$not($exists(input.email) or $exists(input.phone))', message: 'Give an e-mail or a phone.' }],
      },
    },
    listTickets: {
      label: 'List desk tickets',
      request: { url: '/tickets' },
      list: { items: 'body' },
      output: { items: ticket },
    },
  },
};

/** The service of that app, which takes the token `dk-right`. Set a path in `answers` to change what it says. */
export function deskService(partner) {
  const answers = {
    '/teams': reply(200, [
      { id: 1, name: 'Sales' },
      { id: 2, name: '<b>Support</b>' },
    ]),
    '/teams/2/agents': (call, to) =>
      reply(200, call.url.searchParams.get('q') ? [{ id: 'z', name: 'Zoe' }] : [{ id: 'a', name: 'Ann' }])(call, to),
    '/fields': reply(200, [{ code: 'order.no', title: 'Order number' }]),
  };
  const route = partner.route((call, to) => {
    if (call.headers.authorization !== 'Bearer dk-right') return reply(401, { error: 'Unknown token' })(call, to);
    (answers[call.url.pathname.slice(route.path.length)] ?? reply(200, { id: 7 }))(call, to);
  });
  return Object.assign(route, { answers });
}

const strings = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`extra${at}`, { type: 'string' }]));

export const shopFile = (url) => ({
  openapi: '3.1.0',
  info: { title: 'Corner shop', version: '1' },
  servers: [{ url }],
  webhooks: { paid: { post: { responses: {} } } },
  paths: {
    '/orders/{id}/notes': {
      post: {
        operationId: 'addNote',
        summary: 'Add a shop note',
        parameters: [
          { name: 'id', in: 'path', required: true, schema: { type: 'integer' } },
          { name: 'page.size', in: 'query', schema: { type: 'integer' } },
          { name: 'X-Shop', in: 'header', schema: { type: 'string' } },
        ],
        requestBody: {
          content: {
            'application/json': {
              schema: {
                type: 'object',
                required: ['text'],
                properties: {
                  text: { type: 'string' },
                  lines: { type: 'array', items: { type: 'object', properties: { sku: { type: 'string' } } } },
                  ...strings(25),
                },
              },
            },
          },
        },
        responses: {},
      },
    },
  },
});
