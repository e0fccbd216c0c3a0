name: Helpdesk
description: { en: Tickets and teams., ru: Заявки и команды. }
category: projects

connection:
  fields:
    site: { type: subdomain, domains: [helpdesk.example], label: { en: Site, ru: Сайт } }
    token: { secret: true, label: Token }
    project: { required: false }
  baseUrl: https://{{ connection.site }}.helpdesk.example/v2
  baseUrls: { files: 'https://files.helpdesk.example/{{ connection.site }}' }
  auth: { type: bearer, token: '{{ connection.token }}' }
  check: { url: /me }

defaults:
  headers: { X-Project: '{{ connection.project }}' }
  errors:
    - { when: 'body.data.*.userErrors', message: 'body.data.*.userErrors.text' }
    - { when: 'body.problem = "slow"', message: body.problem, type: timeout }

functions:
  quoted: |-
    function($text) { '"' & $replace($replace($text, '\\', '\\\\'), '"', '\\"') & '"' }

choices:
  teams:
    request: { url: /teams }
    items: body.teams
    paging: { type: cursor, next: body.next, param: after }
    where: $not(item.closed = true)
    value: item.id
    label: item.name
  agents:
    dependsOn: [team]
    request: { url: '/teams/{{ input.team }}/agents', query: { q: '{{ search }}' } }
    value: item.id
    label: item.name

dynamicFields:
  custom:
    request: { url: /fields }
    name: item.code
    label: item.title
    type: item.kind
    options: 'item.variants.{ "value": id, "label": text }'

schemas:
  Ticket:
    fields:
      id: { type: integer, example: 17, label: { en: Number, ru: Номер } }
      subject: string
      parent: { ref: Ticket }

actions:
  createTicket:
    label: { en: Create a ticket, ru: Создать заявку }
    input:
      subject: { required: true, label: { en: Subject, ru: Тема } }
      team: { type: integer, choices: teams, extract: 'teams/(\d+)' }
      agent: { choices: agents }
      urgent: boolean
      tags: { items: string, split: true }
      custom: { dynamicFields: custom }
    request: { method: POST, url: /tickets, json: '{{ input }}' }
    result: body.ticket
    output: { ref: Ticket }
  findTickets:
    label: { en: Find tickets, ru: Найти заявки }
    input:
      subject: { required: true }
      status: string
      limit: { type: integer, default: 3 }
    request:
      url: /search
      query: { q: 'subject = {{ $quoted(input.subject) }}', status: '{{ input.status }}' }
      items: body.tickets
      paging: { type: page, param: page }
      limit: input.limit
  ensureContact:
    label: { en: Find or create a contact, ru: Найти или создать контакт }
    input: { email: string, name: string }
    lock: '[input.email, input.name]'
    requests:
      - key: find
        refuse:
          - { when: $not($exists(input.email)), message: { en: Give an address., ru: Укажите адрес. } }
        url: /contacts
        query: { email: '{{ input.email }}' }
      - key: create
        when: $count(requests.find.body.contacts) = 0
        method: POST
        url: /contacts
        json: '{{ input }}'
    result: '{ "id": $number($exists(requests.create) ? body.id : body.contacts[0].id) }'
  upload:
    label: Upload a file
    input: { path: { required: true }, file: { type: file, required: true } }
    request: { method: PUT, base: files, url: '/{{ $raw(input.path) }}', file: '{{ input.file }}' }
