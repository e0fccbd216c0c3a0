id: pipedrive
name: Pipedrive
description:
  { en: 'Deals, contacts, notes and activities in Pipedrive.', ru: 'Сделки, контакты, заметки и задачи в Pipedrive.' }
category: crm
icon: { path: 'M3 3h5v18H3zm6.5 0h5v13h-5zM16 3h5v8h-5z', color: '#017737' }
checkedAgainst:
  - {
      en: "The maker's SDK, pipedrive 33.7.0: the tests' requests were compared with those that it builds, and their bodies' fields with its types.",
      ru: 'SDK pipedrive 33.7.0: запросы из тестов сверены с теми, которые он строит, а поля их тел — с его типами.',
    }
  - {
      en: "The maker's migration guides for API v2 and webhooks v2, for custom fields and deliveries.",
      ru: 'Руководства Pipedrive по переходу на API v2 и вебхуки v2: пользовательские поля и содержимое вебхуков.',
    }
  - en: "The maker's pages on the API token and on rate limits. How its search matches a part of a phone number could not be checked."
    ru: 'Страницы Pipedrive о токене API и лимитах запросов. Как его поиск находит часть номера телефона, проверить не удалось.'
notes:
  - {
      en: 'A custom field for money takes an amount and a currency, such as "500 EUR". Fields for times and for ranges are not offered.',
      ru: 'В пользовательском денежном поле укажите сумму и валюту, например «500 EUR». Поля времени и диапазонов не поддерживаются.',
    }
  - {
      en: "Pipedrive limits a company's requests for each day, and polls count towards that. They are therefore five minutes apart by default.",
      ru: 'Pipedrive ограничивает число запросов компании за сутки, и опросы тоже учитываются. Поэтому по умолчанию они идут раз в пять минут.',
    }
  - {
      en: 'Two events for one new person that run at the same moment may each create a contact. To prevent that, have the bundle run its events in order by the e-mail address or the phone number.',
      ru: 'Два события об одном новом человеке, выполняясь одновременно, могут создать по контакту. Чтобы этого не было, задайте в связке порядок событий по почте или телефону.',
    }

connection:
  fields:
    token:
      secret: true
      label: { en: API token, ru: Токен API }
      help:
        {
          en: "In Pipedrive, open your account's menu → Company settings → Personal preferences → API.",
          ru: В Pipedrive откройте меню аккаунта → Company settings → Personal preferences → API.,
        }
  baseUrl: https://api.pipedrive.com
  auth: { type: header, name: x-api-token, value: '{{ connection.token }}' }
  check: { url: /v1/users/me }
  # That of searches, which is lower than that of other requests.
  rateLimit: { requests: 10, perSeconds: 2 }

functions:
  html: |
    function($words) {
      $words ~> $replace("&", "&amp;") ~> $replace("<", "&lt;") ~> $replace(">", "&gt;") ~> $replace(/\n/, "<br>")
    }
  withPhone: |
    function($answer, $number) { ($answer.body.data.items.item[true in phones.$isSamePhone($, $number)])[0] }
  # A webhook writes a custom field otherwise than the API does.
  asInApi: |
    function($field) {
      $field = null ? null
        : $field.type = "set" ? [$field.values.id]
        : $exists($field.id) ? $field.id
        : $field.type in ["varchar", "varchar_auto", "text", "double", "phone", "date"] ? $field.value
        : $merge([$sift($field, function($part, $name) { $not($name in ["type", "from"]) }), { "value": $field.from }])
    }
  delivered: |
    function($record) {
      $merge([
        $record,
        { "custom_fields": $merge([$keys($record.custom_fields).{ $: $asInApi($lookup($record.custom_fields, $)) }]) }
      ])
    }
  personOf: |
    function($person) {
      $merge([
        $person,
        {
          "email": ([$person.emails[primary], $person.emails][0]).value,
          "phone": ([$person.phones[primary], $person.phones][0]).value
        }
      ])
    }
  isSince: |
    function($time, $start) { $time ? $toMillis($time) >= $toMillis($start) : false }

anchors:
  pages: &pages { type: cursor, next: body.additional_data.next_cursor, param: cursor }
  list: &list { items: body.data, paging: *pages, value: item.id, label: item.name }
  fields: &fields
    items: body.data
    paging: *pages
    where: item.is_custom_field and $not(item.field_type in ["time", "timerange", "daterange"])
    name: item.field_code
    label: item.field_name
    type: |
      $lookup({
        "text": "text", "double": "number", "date": "date", "set": "list", "enum": "integer", "user": "integer",
        "people": "integer", "org": "integer"
      }, item.field_type)
    options: 'item.options[$exists(id)].{ "value": id, "label": label }'
    send: |
      item.field_type = "set" ? [value.($contains($, /^\d+$/) ? $number($) : $)]
        : item.field_type = "address" ? { "value": value }
        : item.field_type = "monetary" ? {
          "value": $parseNumber($replace(value, /[A-Za-z]{3}/, "")),
          "currency": $uppercase($match(value, /[A-Za-z]{3}/)[0].match)
        }
        : value
  pipeline: &pipeline { type: integer, label: { en: Pipeline, ru: Воронка }, choices: pipelines }
  stage: &stage { type: integer, label: { en: Stage, ru: Этап }, choices: stages }
  owner: &owner { type: integer, label: { en: Owner, ru: Ответственный }, choices: users }
  contactId: &contactId { type: integer, extract: '/person/(\d+)', label: { en: Contact ID, ru: ID контакта } }
  dealId: &dealId { type: integer, extract: '/deal/(\d+)', label: { en: Deal ID, ru: ID сделки } }
  contactFields:
    &contactFields { label: &custom { en: Custom fields, ru: Пользовательские поля }, dynamicFields: contactFields }
  dealInput: &dealInput
    contact: *contactId
    pipeline: *pipeline
    stage: *stage
    amount: { type: number, label: { en: Value, ru: Сумма } }
    currency: { label: { en: Currency, ru: Валюта }, placeholder: EUR }
    closeDate: { type: date, label: { en: Expected close date, ru: Ожидаемая дата закрытия } }
    owner: *owner
    status:
      {
        label: { en: Status, ru: Статус },
        options:
          {
            open: { en: Open, ru: Открыта },
            won: &won { en: Won, ru: Выиграна },
            lost: &lost { en: Lost, ru: Проиграна },
          },
      }
    custom: { label: *custom, dynamicFields: dealFields }
  dealJson: &dealJson
    title: '{{ input.title }}'
    person_id: '{{ input.contact }}'
    pipeline_id: '{{ input.pipeline }}'
    stage_id: '{{ input.stage }}'
    value: '{{ input.amount }}'
    currency: '{{ $uppercase(input.currency) }}'
    expected_close_date: '{{ input.closeDate }}'
    owner_id: '{{ input.owner }}'
    status: '{{ input.status }}'
    custom_fields: '{{ input.custom }}'
  newest: &newest { sort_by: add_time, sort_direction: desc, limit: 100 }
  created: &created
    items: body.data
    order: newestFirst
    paging: { <<: *pages, next: '$isSince(body.data[-1].add_time, startedAt) ? body.additional_data.next_cursor' }
    intervalSeconds: 300
  changed: &changed
    request:
      url: /api/v2/deals
      query:
        updated_since: '{{ $formatDate(cursor, "yyyy-MM-dd''T''HH:mm:ss''Z''", "UTC") }}'
        sort_by: update_time
        sort_direction: asc
        limit: 500
    items: body.data
    order: oldestFirst
    paging: *pages
    cursor: { value: '$ifEmpty(item.update_time, item.add_time)', initial: '{{ startedAt }}' }
    intervalSeconds: 300
  subscription: &subscription
    name: Sheaf
    version: '2.0'
    subscription_url: '{{ webhook.url }}'
    http_auth_user: sheaf
    http_auth_password: '{{ webhook.secret }}'
  hook: &hook
    unsubscribe: { method: DELETE, url: '/v1/webhooks/{{ webhook.id }}' }
    list:
      {
        request: { url: /v1/webhooks },
        items: body.data,
        url: item.subscription_url,
        id: item.id,
        active: item.is_active,
      }
    signature:
      { type: token, value: headers.authorization, secret: 'Basic {{ $base64encode("sheaf:" & webhook.secret) }}' }
    items: body.data
    map: $delivered(item)
  dealChanges: &dealChanges
    method: POST
    url: /v1/webhooks
    json: { <<: *subscription, event_action: change, event_object: deal }
    id: body.data.id

choices:
  pipelines: { <<: *list, request: { url: /api/v2/pipelines } }
  stages:
    {
      <<: *list,
      dependsOn: [pipeline],
      request: { url: /api/v2/stages, query: { pipeline_id: '{{ input.pipeline }}' } },
    }
  users: { request: { url: /v1/users }, items: body.data, where: item.active_flag, value: item.id, label: item.name }
  activityTypes:
    {
      request: { url: /v1/activityTypes },
      items: body.data,
      where: item.active_flag,
      value: item.key_string,
      label: item.name,
    }

dynamicFields:
  dealFields: { <<: *fields, request: { url: /api/v2/dealFields } }
  contactFields: { <<: *fields, request: { url: /api/v2/personFields } }

schemas:
  Id:
    fields:
      id: { type: integer, example: 8, label: { en: ID, ru: ID } }
  Record:
    ref: Id
    fields:
      owner_id: { type: integer, example: 12, label: { en: Owner's ID, ru: ID ответственного } }
      org_id: { type: integer, example: 1, label: { en: Organization ID, ru: ID организации } }
      add_time: { type: datetime, example: '2031-03-04T10:00:00Z', label: { en: Created, ru: Дата создания } }
      custom_fields:
        { type: object, label: { en: 'Custom fields, by their keys', ru: Пользовательские поля по их ключам } }
  Contact:
    ref: Record
    fields:
      name: { example: Anna Lee, label: { en: Name, ru: Имя } }
      email: { example: anna@example.com, label: { en: E-mail, ru: Почта } }
      phone: { example: '+14155550132', label: { en: Phone, ru: Телефон } }
  Deal:
    ref: Record
    fields:
      title: { example: Order 17, label: { en: Title, ru: Название } }
      value: { type: number, example: 1500, label: { en: Value, ru: Сумма } }
      currency: { example: EUR, label: { en: Currency, ru: Валюта } }
      status: { example: open, label: { en: Status, ru: Статус } }
      pipeline_id: { type: integer, example: 1, label: { en: Pipeline ID, ru: ID воронки } }
      stage_id: { type: integer, example: 2, label: { en: Stage ID, ru: ID этапа } }
      person_id: { type: integer, example: 501, label: { en: Contact ID, ru: ID контакта } }

actions:
  findOrCreateContact:
    label: { en: Find or create a contact, ru: Найти или создать контакт }
    help:
      {
        en: 'It searches by the e-mail address, and then by the phone number. A contact that is found is not changed.',
        ru: 'Поиск идёт по почте, затем по телефону. Найденный контакт не меняется.',
      }
    input:
      email: { label: { en: E-mail, ru: Почта } }
      phone: { label: { en: Phone, ru: Телефон } }
      name:
        {
          label: { en: Name, ru: Имя },
          help:
            {
              en: 'Without one, a new contact is named by its e-mail address or phone number.',
              ru: 'Если имени нет, новый контакт называется по почте или телефону.',
            },
        }
      owner: *owner
      custom: *contactFields
    lock: '[input.email, $nationalPhone(input.phone)]'
    requests:
      - key: byEmail
        when: $exists(input.email)
        url: /api/v2/persons/search
        query: { term: '{{ input.email }}', fields: email, exact_match: true }
      - key: byPhone
        when: $exists($nationalPhone(input.phone)) and $not(requests.byEmail.body.data.items)
        url: /api/v2/persons/search
        query: { term: '{{ $nationalPhone(input.phone) }}', fields: phone }
      - key: create
        when: $not(requests.byEmail.body.data.items or $withPhone(requests.byPhone, input.phone))
        refuse:
          - when: $not($exists(input.email) or $exists($nationalPhone(input.phone)))
            message:
              {
                en: Give an e-mail address or a whole phone number to search by.,
                ru: Укажите для поиска почту или полный номер телефона.,
              }
        method: POST
        url: /api/v2/persons
        json:
          name: '{{ [input.name, input.email, input.phone][0] }}'
          emails: '{{ input.email ? [{ "value": input.email, "primary": true }] }}'
          phones: '{{ input.phone ? [{ "value": input.phone, "primary": true }] }}'
          owner_id: '{{ input.owner }}'
          custom_fields: '{{ input.custom }}'
    result: |
      {
        "id": ([requests.byEmail.body.data.items.item, $withPhone(requests.byPhone, input.phone), requests.create.body.data][0]).id,
        "created": $exists(requests.create)
      }
    output:
      fields:
        id: { type: integer, example: 501, label: { en: Contact ID, ru: ID контакта } }
        created: { type: boolean, example: true, label: { en: Was just created, ru: Только что создан } }
  updateContact:
    label: { en: Update a contact, ru: Изменить контакт }
    help:
      &keeps { en: Fields that you leave empty stay as they are., ru: 'Поля, которые вы не заполнили, не меняются.' }
    input:
      id: { <<: *contactId, required: true }
      name: { label: { en: Name, ru: Имя } }
      owner: *owner
      custom: *contactFields
    request:
      method: PATCH
      url: /api/v2/persons/{{ input.id }}
      json: { name: '{{ input.name }}', owner_id: '{{ input.owner }}', custom_fields: '{{ input.custom }}' }
    result: $personOf(body.data)
    output: { ref: Contact }
  getContact:
    label: { en: Get a contact, ru: Получить контакт }
    input: { id: { <<: *contactId, required: true } }
    request: { url: '/api/v2/persons/{{ input.id }}' }
    result: $personOf(body.data)
    output: { ref: Contact }
  createDeal:
    label: { en: Create a deal, ru: Создать сделку }
    input: { title: { required: true, label: &title { en: Title, ru: Название } }, <<: *dealInput }
    request: { method: POST, url: /api/v2/deals, json: *dealJson }
    result: body.data
    output: { ref: Deal }
  updateDeal:
    label: { en: Update a deal or change its stage, ru: Изменить сделку или её этап }
    help: *keeps
    input: { id: { <<: *dealId, required: true }, title: { label: *title }, <<: *dealInput }
    request: { method: PATCH, url: '/api/v2/deals/{{ input.id }}', json: *dealJson }
    result: body.data
    output: { ref: Deal }
  getDeal:
    label: { en: Get a deal, ru: Получить сделку }
    input: { id: { <<: *dealId, required: true } }
    request: { url: '/api/v2/deals/{{ input.id }}' }
    result: body.data
    output: { ref: Deal }
  addNote:
    label: { en: Add a note, ru: Добавить заметку }
    input:
      text: { type: text, required: true, label: { en: Text, ru: Текст } }
      deal: *dealId
      contact: *contactId
    request:
      refuse:
        - when: $not(input.contact or input.deal)
          message:
            {
              en: Give the contact or the deal that the note is about.,
              ru: 'Укажите контакт или сделку, к которым относится заметка.',
            }
      method: POST
      url: /v1/notes
      json: { content: '{{ $html(input.text) }}', deal_id: '{{ input.deal }}', person_id: '{{ input.contact }}' }
    result: body.data
    output: { ref: Id }
  createActivity:
    label: { en: Plan an activity, ru: Запланировать задачу }
    input:
      title: { required: true, label: { en: What to do, ru: Что сделать } }
      activityType: { label: { en: Type, ru: Тип }, choices: activityTypes }
      due: { type: date, label: { en: Due date, ru: Срок } }
      note: { type: text, label: { en: Note, ru: Заметка } }
      deal: *dealId
      contact: *contactId
      owner: *owner
    request:
      method: POST
      url: /api/v2/activities
      json:
        subject: '{{ input.title }}'
        type: '{{ input.activityType }}'
        due_date: '{{ input.due }}'
        note: '{{ $html(input.note) }}'
        deal_id: '{{ input.deal }}'
        participants: '{{ input.contact ? [{ "person_id": input.contact, "primary": true }] }}'
        owner_id: '{{ input.owner }}'
    result: body.data
    output: { ref: Id }

events:
  newDeal:
    label: { en: A deal is created, ru: Создана сделка }
    input: { pipeline: *pipeline }
    output: { ref: Deal }
    id: item.id
    orderBy: item.id
    filter: $not($exists(input.pipeline)) or item.pipeline_id = input.pipeline
    poll:
      <<: *created
      request: { url: /api/v2/deals, query: *newest }
      map: '$isSince(item.add_time, startedAt) ? item'
    webhook:
      <<: *hook
      subscribe: { <<: *dealChanges, json: { <<: *subscription, event_action: create, event_object: deal } }
      when: body.meta.action = "create"
  dealStageChanged:
    label: { en: A deal moves to a stage, ru: Сделка перешла на этап }
    help:
      {
        en: 'Without a stage, it runs for every move. A poll sees only the latest move of a deal.',
        ru: 'Если этап не выбран, срабатывает при каждом переходе. Опрос видит только последний переход сделки.',
      }
    input: { pipeline: *pipeline, stage: *stage }
    output: { ref: Deal }
    id: item.id & " " & item.stage_id & " " & item.stage_change_time
    orderBy: item.id
    filter: |
      ($not($exists(input.pipeline)) or item.pipeline_id = input.pipeline)
        and ($not($exists(input.stage)) or item.stage_id = input.stage)
    poll: { <<: *changed, map: '$isSince(item.stage_change_time, startedAt) ? item' }
    webhook: { <<: *hook, subscribe: *dealChanges, when: $exists(body.previous.stage_id) }
  dealClosed:
    label: { en: A deal is won or lost, ru: Сделка выиграна или проиграна }
    input:
      status: { label: { en: Outcome, ru: Исход }, default: won, options: { won: *won, lost: *lost } }
      pipeline: *pipeline
    output: { ref: Deal }
    id: item.id & " " & item.status & " " & item.close_time
    orderBy: item.id
    filter: item.status = input.status and ($not($exists(input.pipeline)) or item.pipeline_id = input.pipeline)
    poll: { <<: *changed, map: '$isSince(item.close_time, startedAt) ? item' }
    webhook: { <<: *hook, subscribe: *dealChanges, when: $exists(body.previous.status) }
  newContact:
    label: { en: A contact is created, ru: Создан контакт }
    output: { ref: Contact }
    id: item.id
    orderBy: item.id
    poll:
      <<: *created
      request: { url: /api/v2/persons, query: *newest }
      map: '$isSince(item.add_time, startedAt) ? $personOf(item)'
    webhook:
      <<: *hook
      subscribe: { <<: *dealChanges, json: { <<: *subscription, event_action: create, event_object: person } }
      when: body.meta.action = "create"
      map: $personOf($delivered(item))
