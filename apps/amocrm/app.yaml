id: amocrm
name: amoCRM (Kommo)
description:
  {
    en: 'Leads, contacts, notes and tasks in amoCRM or Kommo.',
    ru: 'Сделки, контакты, примечания и задачи в amoCRM или Kommo.',
  }
category: crm
icon:
  color: '#2F80ED'
  path: M11 2a10 10 0 1 1 0 20 10 10 0 0 1 0-20zm0 4.6a5.4 5.4 0 1 0 0 10.8 5.4 5.4 0 0 0 0-10.8zM16.6 2.5h4.6v13.6c0 1 .5 1.5 1.5 1.5h.8V22h-2c-3.1 0-4.9-1.9-4.9-5z
checkedAgainst:
  - {
      en: "The source of the maker's PHP library, amocrm/amocrm-api-php, as of April 2026: paths, request bodies, filters and types of fields. It was read, not run.",
      ru: 'Исходный код PHP-библиотеки amocrm/amocrm-api-php на апрель 2026 года: пути, тела запросов, фильтры и типы полей. Код прочитан, но не запускался.',
    }
  - en: "Parts of the maker's pages on leads, events, webhooks, long-lived tokens and limits."
    ru: 'Части страниц документации amoCRM и Kommo о сделках, событиях, вебхуках, долгосрочных токенах и лимитах.'
  - en: "Other developers' public code and logged deliveries, for the fields of a webhook and of a change of stage."
    ru: 'Открытый код других разработчиков и записанные ими вебхуки: поля вебхука и события смены этапа.'
notes:
  - {
      en: 'amoCRM lets a program register webhooks only for an administrator, and not on its basic plan. If it refuses, set the trigger to poll.',
      ru: 'Регистрировать вебхуки через API amoCRM разрешает только администратору и не на базовом тарифе. Если он откажет, выберите в триггере опрос.',
    }
  - {
      en: "An event has a record's main fields. For its custom fields, phone and e-mail address, add the action that gets it.",
      ru: 'В событии есть основные поля записи. Чтобы получить дополнительные поля, телефон и почту, добавьте действие «Получить сделку» или «Получить контакт».',
    }
  - {
      en: 'Two events for one new person that run at the same moment may each create a contact. To prevent that, have the bundle run its events in order by the e-mail address or the phone number.',
      ru: 'Два события об одном новом человеке, выполняясь одновременно, могут создать по контакту. Чтобы этого не было, задайте в связке порядок событий по почте или телефону.',
    }

connection:
  help:
    {
      en: 'As an administrator, create a private integration. The page "Long-lived Token" at developers.kommo.com shows how.',
      ru: 'Войдите как администратор и создайте приватную интеграцию. Как это сделать, описано на странице «Long-lived Token» на developers.kommo.com.',
    }
  fields:
    site:
      type: host
      domains: [amocrm.ru, kommo.com, amocrm.com]
      label: { en: Account address, ru: Адрес аккаунта }
      help:
        {
          en: "Copy it from the browser's address bar, such as acme.amocrm.ru or acme.kommo.com.",
          ru: 'Скопируйте его из адресной строки браузера, например acme.amocrm.ru или acme.kommo.com.',
        }
      placeholder: acme.amocrm.ru
    token:
      secret: true
      label: { en: Long-lived token, ru: Долгосрочный токен }
      help:
        {
          en: 'Generate it on the integration''s "Keys and scopes" tab. It is shown only once, and works until the date that you choose.',
          ru: 'Сгенерируйте его на вкладке интеграции с ключами (Keys and scopes). Он показывается только один раз и действует до выбранной вами даты.',
        }
  baseUrl: https://{{ connection.site }}/api/v4
  auth: { type: bearer, token: '{{ connection.token }}' }
  check: { url: /account }
  rateLimit: { requests: 7, perSeconds: 1 }

defaults:
  errors:
    - when: body.`validation-errors`.errors.detail
      message: 'body.`validation-errors`.errors.(path & ": " & detail)'

functions:
  valuesOf: |
    function($contact, $code) { $contact.custom_fields_values[field_code = $code].values.value }
  withEmail: |
    function($answer, $email) {
      ($answer.body._embedded.contacts[$lowercase($email) in $valuesOf($, "EMAIL").$lowercase($trim($))])[0]
    }
  withPhone: |
    function($answer, $number) {
      ($answer.body._embedded.contacts[true in $valuesOf($, "PHONE").$isSamePhone($, $number)])[0]
    }
  customValues: |
    function($input) {
      $optional([
        $input.phone ? { "field_code": "PHONE", "values": [{ "value": $input.phone, "enum_code": "WORK" }] },
        $input.email ? { "field_code": "EMAIL", "values": [{ "value": $input.email, "enum_code": "WORK" }] },
        $each($input.custom, function($values, $id) { { "field_id": $number($id), "values": [$values] } })
      ])
    }
  tagsToAdd: |
    function($tags) { $tags ? [$tags.{ "name": $ }] }
  byField: |
    function($record) {
      $merge([$record.custom_fields_values[$exists(field_id)].{ $string(field_id): values.value }])
    }
  # A webhook sends every number as text.
  asNumber: |
    function($given) { $exists($optional($given)) ? $number($given) : null }
  # A webhook writes these signs of a name as in HTML.
  unescaped: |
    function($name) {
      $name
        ? $name ~> $replace("&quot;", '"') ~> $replace("&lt;", "<") ~> $replace("&gt;", ">") ~> $replace("&amp;", "&")
        : $name
    }
  leadOf: |
    function($lead) {{
      "id": $number($lead.id),
      "name": $unescaped($lead.name),
      "price": $asNumber($lead.price),
      "pipeline_id": $asNumber($lead.pipeline_id),
      "status_id": $asNumber($lead.status_id),
      "responsible_user_id": $asNumber($lead.responsible_user_id)
    }}

anchors:
  next: &pages { type: link, next: body._links.next.href }
  fields: &fields
    items: body._embedded.custom_fields
    paging: *pages
    where: |
      item.type in ["text", "textarea", "url", "streetaddress", "tracking_data", "numeric", "monetary", "checkbox",
        "date", "birthday", "date_time", "select", "radiobutton", "multiselect"]
    name: item.id
    label: item.name
    type: |
      $lookup({
        "textarea": "text", "numeric": "number", "monetary": "number", "checkbox": "boolean", "date": "date",
        "birthday": "date", "date_time": "datetime", "multiselect": "list"
      }, item.type)
    options: 'item.enums[$exists(id)].{ "value": id, "label": value }'
    # A date goes as its noon, which is the same day in the account's zone too.
    send: |
      item.type in ["select", "radiobutton", "multiselect"]
        ? [value.($ in $$.item.enums.$string(id) ? { "enum_id": $number($) } : { "value": $ })]
        : [{
          "value": item.type in ["date", "birthday"] ? $formatDate(value, "yyyy-MM-dd'T12:00:00'ZZ")
            : item.type = "date_time" ? $formatDate(value, "yyyy-MM-dd'T'HH:mm:ssZZ")
            : value
        }]
  pipeline: &pipeline { type: integer, label: { en: Pipeline, ru: Воронка }, choices: pipelines }
  stage: &stage { type: integer, label: { en: Stage, ru: Этап }, choices: stages }
  responsible: &responsible { type: integer, label: { en: Responsible user, ru: Ответственный }, choices: users }
  tags:
    &tags {
      items: string,
      split: true,
      label: { en: Tags to add, ru: Добавить теги },
      help: { en: Separate them with commas., ru: Перечислите через запятую. },
    }
  leadId:
    &leadId { type: integer, required: true, extract: 'leads/detail/(\d+)', label: { en: Lead ID, ru: ID сделки } }
  contactId:
    &contactId {
      type: integer,
      required: true,
      extract: 'contacts/detail/(\d+)',
      label: { en: Contact ID, ru: ID контакта },
    }
  leadInput: &leadInput
    name: { label: { en: Name, ru: Название } }
    price: { type: number, label: { en: Sale value, ru: Бюджет } }
    pipeline: *pipeline
    stage: *stage
    responsible: *responsible
    tags: *tags
    custom: { label: { en: Custom fields, ru: Дополнительные поля }, dynamicFields: leadFields }
  leadJson: &leadJson
    name: '{{ input.name }}'
    price: '{{ input.price }}'
    pipeline_id: '{{ input.pipeline }}'
    status_id: '{{ input.stage }}'
    responsible_user_id: '{{ input.responsible }}'
    tags_to_add: '{{ $tagsToAdd(input.tags) }}'
    custom_fields_values: '{{ $customValues(input) }}'
  contactInput: &contactInput
    name: { label: { en: Name, ru: Имя } }
    responsible: *responsible
    tags: *tags
    custom: { label: { en: Custom fields, ru: Дополнительные поля }, dynamicFields: contactFields }
  contactJson: &contactJson
    name: '{{ input.name }}'
    responsible_user_id: '{{ input.responsible }}'
    tags_to_add: '{{ $tagsToAdd(input.tags) }}'
    custom_fields_values: '{{ $customValues(input) }}'
  record: &record
    entity:
      label: { en: Kind of record, ru: Тип записи }
      default: leads
      options:
        {
          leads: { en: Lead, ru: Сделка },
          contacts: { en: Contact, ru: Контакт },
          companies: { en: Company, ru: Компания },
        }
    id: { type: integer, required: true, extract: '/detail/(\d+)', label: { en: Record ID, ru: ID записи } }
  # amoCRM answers a request for a record that it does not have with an empty success.
  missing: &missing [{ when: status = 204 }]
  # Polls overlap, in case a record is listed after a later one.
  since: &since { value: item.created_at - 300, initial: '{{ $floor($toMillis(startedAt) / 1000) }}' }
  hook: &hook
    unsubscribe: { method: DELETE, url: /webhooks, json: { destination: '{{ webhook.url }}' } }
    list:
      {
        request: { url: /webhooks },
        items: body._embedded.webhooks,
        url: item.destination,
        active: $not(item.disabled),
      }

choices:
  pipelines: { request: { url: /leads/pipelines }, items: body._embedded.pipelines, value: item.id, label: item.name }
  stages:
    dependsOn: [pipeline]
    request: { url: '/leads/pipelines/{{ input.pipeline }}/statuses' }
    items: body._embedded.statuses
    value: item.id
    label: item.name
  users:
    request: { url: /users, query: { limit: 250 } }
    items: body._embedded.users
    paging: *pages
    value: item.id
    label: item.name
  taskTypes:
    request: { url: /account, query: { with: task_types } }
    items: body._embedded.task_types
    value: item.id
    label: item.name

dynamicFields:
  leadFields: { <<: *fields, request: { url: /leads/custom_fields } }
  contactFields: { <<: *fields, request: { url: /contacts/custom_fields } }

schemas:
  Id:
    fields:
      id: { type: integer, example: 1001, label: { en: ID, ru: ID } }
  Lead:
    fields:
      id: { type: integer, example: 1001, label: { en: Lead ID, ru: ID сделки } }
      name: { example: Order 17, label: { en: Name, ru: Название } }
      price: { type: number, example: 25000, label: { en: Sale value, ru: Бюджет } }
      pipeline_id: { type: integer, example: 7, label: { en: Pipeline ID, ru: ID воронки } }
      status_id: { type: integer, example: 142, label: { en: Stage ID, ru: ID этапа } }
      responsible_user_id:
        &userId { type: integer, example: 3, label: { en: Responsible user's ID, ru: ID ответственного } }
  Contact:
    fields:
      id: { type: integer, example: 501, label: { en: Contact ID, ru: ID контакта } }
      name: { example: Anna Lee, label: { en: Name, ru: Имя } }
      responsible_user_id: *userId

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
      <<: *contactInput
    lock: '[input.email, $nationalPhone(input.phone)]'
    # The search finds a part of any field, so its results are compared with what was asked for.
    requests:
      - key: byEmail
        when: $exists(input.email)
        url: /contacts
        query: { query: '{{ input.email }}', limit: 250 }
      - key: byPhone
        when: $exists($nationalPhone(input.phone)) and $not($withEmail(requests.byEmail, input.email))
        url: /contacts
        query: { query: '{{ $nationalPhone(input.phone) }}', limit: 250 }
      - key: create
        when: $not($withEmail(requests.byEmail, input.email) or $withPhone(requests.byPhone, input.phone))
        refuse:
          - when: $not($exists(input.email) or $exists($nationalPhone(input.phone)))
            message:
              {
                en: Give an e-mail address or a whole phone number to search by.,
                ru: Укажите для поиска почту или полный номер телефона.,
              }
        method: POST
        url: /contacts
        json: [*contactJson]
    result: |
      {
        "id": ([
          $withEmail(requests.byEmail, input.email),
          $withPhone(requests.byPhone, input.phone),
          requests.create.body._embedded.contacts
        ][0]).id,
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
    input: { id: *contactId, <<: *contactInput }
    request: { method: PATCH, url: '/contacts/{{ input.id }}', json: *contactJson }
    result: '{ "id": input.id }'
    output: { ref: Id }
  getContact:
    label: { en: Get a contact, ru: Получить контакт }
    help:
      &noContent {
        en: 'The error "204 No Content" means that the account has no such record.',
        ru: 'Ошибка «204 No Content» означает, что такой записи в аккаунте нет.',
      }
    input: { id: *contactId }
    request: { url: '/contacts/{{ input.id }}', errors: *missing }
    result: |
      $merge([body, { "phone": $valuesOf(body, "PHONE")[0], "email": $valuesOf(body, "EMAIL")[0], "custom": $byField(body) }])
    output:
      ref: Contact
      fields:
        phone: { example: '+79161234567', label: { en: Phone, ru: Телефон } }
        email: { example: anna@example.com, label: { en: E-mail, ru: Почта } }
        custom: &custom { type: object, label: { en: 'Custom fields, by their IDs', ru: Дополнительные поля по их ID } }
  createLead:
    label: { en: Create a lead, ru: Создать сделку }
    input:
      contact:
        {
          <<: *contactId,
          required: false,
          help:
            {
              en: Take it from a step that finds or creates the contact.,
              ru: Возьмите его из шага «Найти или создать контакт».,
            },
        }
      <<: *leadInput
    request:
      method: POST
      url: /leads
      json:
        - <<: *leadJson
          _embedded: '{{ input.contact ? { "contacts": [{ "id": input.contact }] } }}'
    result: '{ "id": body._embedded.leads[0].id }'
    output: { ref: Id }
  updateLead:
    label: { en: Update a lead or change its stage, ru: Изменить сделку или её этап }
    help: *keeps
    input: { id: *leadId, <<: *leadInput }
    request: { method: PATCH, url: '/leads/{{ input.id }}', json: *leadJson }
    result: '{ "id": input.id }'
    output: { ref: Id }
  getLead:
    label: { en: Get a lead, ru: Получить сделку }
    help: *noContent
    input: { id: *leadId }
    request: { url: '/leads/{{ input.id }}', query: { with: contacts }, errors: *missing }
    result: '$merge([body, { "contact_id": body._embedded.contacts[is_main].id, "custom": $byField(body) }])'
    output:
      ref: Lead
      fields:
        contact_id: { type: integer, example: 501, label: { en: Main contact's ID, ru: ID главного контакта } }
        custom: *custom
  addNote:
    label: { en: Add a note, ru: Добавить примечание }
    input:
      <<: *record
      text: { type: text, required: true, label: { en: Text, ru: Текст } }
    request:
      method: POST
      url: /{{ input.entity }}/notes
      json: [{ entity_id: '{{ input.id }}', note_type: common, params: { text: '{{ input.text }}' } }]
    result: '{ "id": body._embedded.notes[0].id }'
    output: { ref: Id }
  createTask:
    label: { en: Create a task, ru: Создать задачу }
    input:
      <<: *record
      text: { type: text, required: true, label: { en: What to do, ru: Что сделать } }
      due: { type: datetime, required: true, label: { en: Due, ru: Срок } }
      taskType: { type: integer, label: { en: Type of task, ru: Тип задачи }, choices: taskTypes }
      responsible: *responsible
    request:
      method: POST
      url: /tasks
      json:
        - entity_type: '{{ input.entity }}'
          entity_id: '{{ input.id }}'
          text: '{{ input.text }}'
          complete_till: '{{ $floor($toMillis(input.due) / 1000) }}'
          task_type_id: '{{ input.taskType }}'
          responsible_user_id: '{{ input.responsible }}'
    result: '{ "id": body._embedded.tasks[0].id }'
    output: { ref: Id }

events:
  newLead:
    label: { en: A lead is created, ru: Создана сделка }
    input: { pipeline: *pipeline }
    output: { ref: Lead }
    id: item.id
    orderBy: item.id
    filter: $not($exists(input.pipeline)) or item.pipeline_id = input.pipeline
    poll:
      request:
        { url: /leads, query: &created { 'filter[created_at][from]': '{{ cursor }}', 'order[id]': asc, limit: 250 } }
      items: body._embedded.leads
      map: $leadOf(item)
      order: oldestFirst
      paging: *pages
      cursor: *since
    webhook:
      <<: *hook
      subscribe: { method: POST, url: /webhooks, json: { destination: '{{ webhook.url }}', settings: [add_lead] } }
      when: $exists(body.leads.add)
      items: body.leads.add
      map: $leadOf(item)
  leadStageChanged:
    label: { en: A lead moves to a stage, ru: Сделка перешла на этап }
    help:
      { en: 'Without a stage, it runs for every move.', ru: 'Если этап не выбран, срабатывает при каждом переходе.' }
    input: { pipeline: *pipeline, stage: *stage }
    output:
      fields:
        id: { type: integer, example: 1001, label: { en: Lead ID, ru: ID сделки } }
        pipeline_id: { type: integer, example: 7, label: { en: Pipeline ID, ru: ID воронки } }
        status_id: { type: integer, example: 142, label: { en: New stage's ID, ru: ID нового этапа } }
        old_status_id: { type: integer, example: 21, label: { en: Previous stage's ID, ru: ID прежнего этапа } }
        changed_at:
          { type: integer, example: 1930309500, label: { en: 'When, in Unix time', ru: 'Когда, в формате Unix' } }
    id: item.id & " " & item.old_status_id & " " & item.status_id & " " & item.changed_at
    orderBy: item.id
    filter: |
      ($not($exists(input.pipeline)) or item.pipeline_id = input.pipeline)
        and ($not($exists(input.stage)) or item.status_id = input.stage)
    poll:
      request:
        url: /events
        query: { 'filter[type]': lead_status_changed, 'filter[created_at][from]': '{{ cursor }}', limit: 100 }
      items: body._embedded.events
      map: |
        {
          "id": item.entity_id,
          "pipeline_id": item.value_after[0].lead_status.pipeline_id,
          "status_id": item.value_after[0].lead_status.id,
          "old_status_id": item.value_before[0].lead_status.id,
          "changed_at": item.created_at
        }
      order: newestFirst
      paging: *pages
      cursor: *since
    webhook:
      <<: *hook
      subscribe: { method: POST, url: /webhooks, json: { destination: '{{ webhook.url }}', settings: [status_lead] } }
      when: $exists(body.leads.status)
      items: body.leads.status
      map: |
        {
          "id": $number(item.id),
          "pipeline_id": $asNumber(item.pipeline_id),
          "status_id": $asNumber(item.status_id),
          "old_status_id": $asNumber(item.old_status_id),
          "changed_at": $number($ifEmpty(item.last_modified, $floor($millis() / 1000)))
        }
  newContact:
    label: { en: A contact is created, ru: Создан контакт }
    output: { ref: Contact }
    id: item.id
    orderBy: item.id
    poll:
      request: { url: /contacts, query: *created }
      items: body._embedded.contacts
      map: &contact |
        {
          "id": $number(item.id),
          "name": $unescaped(item.name),
          "responsible_user_id": $asNumber(item.responsible_user_id)
        }
      order: oldestFirst
      paging: *pages
      cursor: *since
    webhook:
      <<: *hook
      subscribe: { method: POST, url: /webhooks, json: { destination: '{{ webhook.url }}', settings: [add_contact] } }
      when: $exists(body.contacts.add)
      items: body.contacts.add
      map: *contact
