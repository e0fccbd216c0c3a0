id: hubspot
name: HubSpot
description:
  { en: "Contacts, deals, notes and tasks in HubSpot's CRM.", ru: 'Контакты, сделки, заметки и задачи в CRM HubSpot.' }
category: crm
icon:
  {
    path: 'M18.164 7.93V5.084a2.198 2.198 0 001.267-1.978v-.067A2.2 2.2 0 0017.238.845h-.067a2.2 2.2 0 00-2.193 2.193v.067a2.196 2.196 0 001.252 1.973l.013.006v2.852a6.22 6.22 0 00-2.969 1.31l.012-.01-7.828-6.095A2.497 2.497 0 104.3 4.656l-.012.006 7.697 5.991a6.176 6.176 0 00-1.038 3.446c0 1.343.425 2.588 1.147 3.607l-.013-.02-2.342 2.343a1.968 1.968 0 00-.58-.095h-.002a2.033 2.033 0 102.033 2.033 1.978 1.978 0 00-.1-.595l.005.014 2.317-2.317a6.247 6.247 0 104.782-11.134l-.036-.005zm-.964 9.378a3.206 3.206 0 113.215-3.207v.002a3.206 3.206 0 01-3.207 3.207z',
    color: '#FF7A59',
  }
checkedAgainst:
  - en: "The maker's OpenAPI files, HubSpot/HubSpot-public-api-spec-collection, as of August 2026, for the scopes and the tests' requests. Searches differ from them in two ways that the maker documents elsewhere. They sort as the README of its SDK shows, and leave out fields that its guide to searching treats as optional."
    ru: 'Файлы OpenAPI из HubSpot/HubSpot-public-api-spec-collection на август 2026 года: права и запросы из тестов. Поиск отличается от них в двух местах, которые HubSpot описывает отдельно: сортировка записана как в README его SDK, а поля, необязательные по руководству о поиске, не передаются.'
  - en: "The types of associations in the maker's SDK, @hubspot/api-client 13.5.0. The maker's guides, for the names of properties, private apps, and the search's rate limit and phone numbers."
    ru: 'Типы связей в SDK @hubspot/api-client 13.5.0. Руководства HubSpot: имена свойств, приватные приложения, лимит запросов поиска и поиск по телефону.'
notes:
  - {
      en: "Sheaf polls for the events. HubSpot's search shows a change after a short delay, so each poll looks five minutes back.",
      ru: 'События Sheaf получает опросом. Поиск HubSpot видит изменения с задержкой, поэтому каждый опрос заглядывает на пять минут назад.',
    }
  - {
      en: 'Because of that delay, a contact that has only just been created is found by its e-mail address, and not yet by its phone number.',
      ru: 'Из-за этой задержки только что созданный контакт находится по почте, но ещё не находится по телефону.',
    }

connection:
  help:
    {
      en: 'As a super admin, create a private app (under Development → Legacy apps). Give it the scopes crm.objects.contacts.read and .write, crm.objects.deals.read and .write, and crm.objects.owners.read.',
      ru: 'Войдите как суперадминистратор и создайте приватное приложение (Development → Legacy apps). Дайте ему права crm.objects.contacts.read и .write, crm.objects.deals.read и .write, а также crm.objects.owners.read.',
    }
  fields:
    token:
      secret: true
      label: { en: Access token, ru: Токен доступа }
      help:
        {
          en: Copy it from the private app that you have created.,
          ru: Скопируйте его из созданного приватного приложения.,
        }
  baseUrl: https://api.hubapi.com
  auth: { type: bearer, token: '{{ connection.token }}' }
  check: { url: /crm/v3/objects/contacts, query: { limit: 1 } }
  # That of searches, which is lower than that of other requests.
  rateLimit: { requests: 4, perSeconds: 1 }

functions:
  html: |
    function($words) {
      $words ~> $replace("&", "&amp;") ~> $replace("<", "&lt;") ~> $replace(">", "&gt;") ~> $replace(/\n/, "<br>")
    }
  withPhone: |
    function($answer, $number) {
      ($answer.body.results[$isSamePhone(properties.phone, $number) or $isSamePhone(properties.mobilephone, $number)])[0]
    }
  timestamp: |
    function($time) { $string($toMillis($time)) }
  propertiesOf: |
    function($input) {
      $merge([
        $input.custom,
        {
          "email": $input.email,
          "phone": $input.phone,
          "firstname": $input.firstName,
          "lastname": $input.lastName,
          "dealname": $input.name,
          "pipeline": $input.pipeline,
          "dealstage": $input.stage,
          "amount": $string($input.amount),
          "closedate": $timestamp($input.closeDate),
          "hubspot_owner_id": $input.owner
        }
      ])
    }
  linkTo: |
    function($id, $kind) {
      $id ? { "to": { "id": $string($id) }, "types": [{ "associationCategory": "HUBSPOT_DEFINED", "associationTypeId": $kind }] }
    }
  contactProperties: |
    function($more) { $distinct(["email", "firstname", "lastname", "phone", "company", "hubspot_owner_id", $more]) }
  dealProperties: |
    function($more) { $distinct(["dealname", "amount", "pipeline", "dealstage", "closedate", "hubspot_owner_id", $more]) }
  # A search gives at most 10,000 results by its own paging, so pages follow the last id.
  searchSince: |
    function($property, $time, $lastId, $properties, $only) {{
      "filterGroups": [{
        "filters": [
          $time ? { "propertyName": $property, "operator": "GTE", "value": $string($toMillis($time) - 300000) },
          $lastId ? { "propertyName": "hs_object_id", "operator": "GT", "value": $string($lastId) },
          $only
        ]
      }],
      "sorts": [{ "propertyName": "hs_object_id", "direction": "ASCENDING" }],
      "properties": $properties,
      "limit": 100
    }}

anchors:
  fields: &fields
    items: body.results
    where: |
      $not(item.modificationMetadata.readOnlyValue or item.calculated or item.hidden)
        and ($not(item.hubspotDefined) or item.formField or item.name in ["lifecyclestage", "dealtype", "description"])
        and $not(item.name in ["email", "phone", "firstname", "lastname"])
    name: item.name
    label: item.label
    help: item.description
    type: |
      item.fieldType = "checkbox" ? "list" : item.fieldType = "booleancheckbox" ? "boolean" : item.fieldType = "textarea" ? "text"
        : $lookup({ "number": "number", "bool": "boolean", "date": "date", "datetime": "datetime" }, item.type)
    options: 'item.fieldType != "booleancheckbox" ? item.options[$not(hidden)].{ "value": value, "label": label }'
    send: 'item.fieldType = "checkbox" ? $join(value, ";") : item.type = "datetime" ? $timestamp(value) : $string(value)'
  names: &names { items: body.results, where: $not(item.hidden), value: item.name, label: item.label }
  pipeline: &pipeline { label: { en: Pipeline, ru: Воронка }, choices: pipelines }
  stage: &stage { label: { en: Stage, ru: Этап }, choices: stages }
  owner: &owner { label: { en: Owner, ru: Ответственный }, choices: owners }
  contactId: &contactId { type: integer, extract: '/0-1/(\d+)', label: { en: Contact ID, ru: ID контакта } }
  dealId: &dealId { type: integer, extract: '/0-3/(\d+)', label: { en: Deal ID, ru: ID сделки } }
  contactInput: &contactInput
    email: { label: { en: E-mail, ru: Почта } }
    phone: { label: { en: Phone, ru: Телефон } }
    firstName: { label: { en: First name, ru: Имя } }
    lastName: { label: { en: Last name, ru: Фамилия } }
    owner: *owner
    custom: { label: &others { en: Other properties, ru: Другие свойства }, dynamicFields: contactFields }
  dealInput: &dealInput
    amount: { type: number, label: { en: Amount, ru: Сумма } }
    closeDate: { type: datetime, label: { en: Close date, ru: Дата закрытия } }
    owner: *owner
    custom: { label: *others, dynamicFields: dealFields }
  moreOfContact:
    &moreOfContact {
      items: string,
      label: &more { en: More properties to read, ru: Какие ещё свойства прочитать },
      choices: contactProperties,
    }
  moreOfDeal: &moreOfDeal { items: string, label: *more, choices: dealProperties }
  poll: &poll
    items: body.results
    order: oldestFirst
    paging: { type: cursor, next: '$exists(body.paging.next) ? body.results[-1].id' }

choices:
  pipelines: { request: { url: /crm/v3/pipelines/deals }, items: body.results, value: item.id, label: item.label }
  stages:
    dependsOn: [pipeline]
    request: { url: '/crm/v3/pipelines/deals/{{ input.pipeline }}/stages' }
    items: '[body.results^(displayOrder)]'
    value: item.id
    label: item.label
  owners:
    request: { url: /crm/v3/owners, query: { limit: 100 } }
    items: body.results
    paging: { type: cursor, next: body.paging.next.after, param: after }
    value: item.id
    label: $ifEmpty($listToText([item.firstName, item.lastName], " "), item.email)
  contactProperties: { <<: *names, request: { url: /crm/v3/properties/contacts } }
  dealProperties: { <<: *names, request: { url: /crm/v3/properties/deals } }

dynamicFields:
  contactFields: { <<: *fields, request: { url: /crm/v3/properties/contacts } }
  dealFields: { <<: *fields, request: { url: /crm/v3/properties/deals } }

schemas:
  Record:
    fields:
      id: { example: '512', label: { en: ID, ru: ID } }
      createdAt: { type: datetime, example: '2031-03-04T10:00:00Z', label: { en: Created, ru: Дата создания } }
      updatedAt: { type: datetime, example: '2031-03-04T10:00:00Z', label: { en: Changed, ru: Дата изменения } }
  Contact:
    ref: Record
    fields:
      properties:
        label: { en: Properties, ru: Свойства }
        fields:
          email: { example: anna@example.com, label: { en: E-mail, ru: Почта } }
          firstname: { example: Anna, label: { en: First name, ru: Имя } }
          lastname: { example: Lee, label: { en: Last name, ru: Фамилия } }
          phone: { example: '+14155550132', label: { en: Phone, ru: Телефон } }
          company: { example: Acme, label: { en: Company, ru: Компания } }
          hubspot_owner_id: &ownerId { example: '64', label: { en: Owner's ID, ru: ID ответственного } }
  Deal:
    ref: Record
    fields:
      properties:
        label: { en: Properties, ru: Свойства }
        fields:
          dealname: { example: Order 17, label: { en: Name, ru: Название } }
          amount: { example: '1500', label: { en: Amount, ru: Сумма } }
          pipeline: { example: default, label: { en: Pipeline ID, ru: ID воронки } }
          dealstage: { example: closedwon, label: { en: Stage ID, ru: ID этапа } }
          closedate: { type: datetime, example: '2031-03-04T10:00:00Z', label: { en: Close date, ru: Дата закрытия } }
          hubspot_owner_id: *ownerId

actions:
  findOrCreateContact:
    label: { en: Find or create a contact, ru: Найти или создать контакт }
    help:
      {
        en: 'It searches by the e-mail address, and then by the phone number. A contact that is found is not changed.',
        ru: 'Поиск идёт по почте, затем по телефону. Найденный контакт не меняется.',
      }
    input: *contactInput
    lock: '[input.email, $nationalPhone(input.phone)]'
    requests:
      - key: byEmail
        when: $exists(input.email)
        url: /crm/v3/objects/contacts/{{ input.email }}
        query: { idProperty: email }
        okStatuses: [404]
      # HubSpot finds a number only without its country's code.
      - key: byPhone
        when: $exists($nationalPhone(input.phone)) and $not(requests.byEmail.body.id)
        method: POST
        url: /crm/v3/objects/contacts/search
        json: { query: '{{ $nationalPhone(input.phone) }}', properties: [phone, mobilephone], limit: 100 }
      - key: create
        when: $not(requests.byEmail.body.id or $withPhone(requests.byPhone, input.phone))
        refuse:
          - when: $not($exists(input.email) or $exists($nationalPhone(input.phone)))
            message:
              {
                en: Give an e-mail address or a whole phone number to search by.,
                ru: Укажите для поиска почту или полный номер телефона.,
              }
        method: POST
        url: /crm/v3/objects/contacts
        json: { properties: '{{ $propertiesOf(input) }}', associations: [] }
    result: |
      { "id": $ifEmpty(body.id, $withPhone(requests.byPhone, input.phone).id), "created": $exists(requests.create) }
    output:
      fields:
        id: { example: '512', label: { en: Contact ID, ru: ID контакта } }
        created: { type: boolean, example: true, label: { en: Was just created, ru: Только что создан } }
  updateContact:
    label: { en: Update a contact, ru: Изменить контакт }
    help:
      &keeps { en: Fields that you leave empty stay as they are., ru: 'Поля, которые вы не заполнили, не меняются.' }
    input: { id: { <<: *contactId, required: true }, <<: *contactInput }
    request:
      {
        method: PATCH,
        url: '/crm/v3/objects/contacts/{{ input.id }}',
        json: { properties: '{{ $propertiesOf(input) }}' },
      }
    output: { ref: Record }
  getContact:
    label: { en: Get a contact, ru: Получить контакт }
    input: { id: { <<: *contactId, required: true }, properties: *moreOfContact }
    request:
      url: /crm/v3/objects/contacts/{{ input.id }}
      query: { properties: '{{ $join($contactProperties(input.properties), ",") }}' }
    output: { ref: Contact }
  createDeal:
    label: { en: Create a deal, ru: Создать сделку }
    input:
      name: { required: true, label: &name { en: Name, ru: Название } }
      pipeline: { <<: *pipeline, required: true }
      stage: { <<: *stage, required: true }
      contact:
        {
          <<: *contactId,
          help:
            {
              en: Take it from a step that finds or creates the contact.,
              ru: Возьмите его из шага «Найти или создать контакт».,
            },
        }
      <<: *dealInput
    request:
      method: POST
      url: /crm/v3/objects/deals
      json: { properties: '{{ $propertiesOf(input) }}', associations: ['{{ $linkTo(input.contact, 3) }}'] }
    output: { ref: Deal }
  updateDeal:
    label: { en: Update a deal or change its stage, ru: Изменить сделку или её этап }
    help: *keeps
    input:
      {
        id: { <<: *dealId, required: true },
        name: { label: *name },
        pipeline: *pipeline,
        stage: *stage,
        <<: *dealInput,
      }
    request:
      { method: PATCH, url: '/crm/v3/objects/deals/{{ input.id }}', json: { properties: '{{ $propertiesOf(input) }}' } }
    output: { ref: Record }
  getDeal:
    label: { en: Get a deal, ru: Получить сделку }
    input: { id: { <<: *dealId, required: true }, properties: *moreOfDeal }
    request:
      url: /crm/v3/objects/deals/{{ input.id }}
      query: { properties: '{{ $join($dealProperties(input.properties), ",") }}', associations: contacts }
    result: '$merge([body, { "contactId": body.associations.contacts.results[0].id }])'
    output:
      ref: Deal
      fields:
        contactId: { example: '512', label: { en: First contact's ID, ru: ID первого контакта } }
  addNote:
    label: { en: Add a note, ru: Добавить заметку }
    input:
      text: { type: text, required: true, label: { en: Text, ru: Текст } }
      contact: *contactId
      deal: *dealId
    request:
      refuse:
        - when: $not(input.contact or input.deal)
          message:
            {
              en: Give the contact or the deal that the note is about.,
              ru: 'Укажите контакт или сделку, к которым относится заметка.',
            }
      method: POST
      url: /crm/v3/objects/notes
      json:
        properties: { hs_timestamp: '{{ $string($millis()) }}', hs_note_body: '{{ $html(input.text) }}' }
        associations: ['{{ $linkTo(input.contact, 202) }}', '{{ $linkTo(input.deal, 214) }}']
    output: { ref: Record }
  createTask:
    label: { en: Create a task, ru: Создать задачу }
    input:
      title: { required: true, label: { en: What to do, ru: Что сделать } }
      description: { type: text, label: { en: Description, ru: Описание } }
      due: { type: datetime, required: true, label: { en: Due, ru: Срок } }
      owner: *owner
      contact: *contactId
      deal: *dealId
    request:
      method: POST
      url: /crm/v3/objects/tasks
      json:
        properties:
          hs_task_subject: '{{ input.title }}'
          hs_task_body: '{{ $html(input.description) }}'
          hs_timestamp: '{{ $timestamp(input.due) }}'
          hubspot_owner_id: '{{ input.owner }}'
        associations: ['{{ $linkTo(input.contact, 204) }}', '{{ $linkTo(input.deal, 216) }}']
    output: { ref: Record }

events:
  newContact:
    label: { en: A contact is created, ru: Создан контакт }
    input: { properties: *moreOfContact }
    output: { ref: Contact }
    id: item.id
    orderBy: item.id
    poll:
      <<: *poll
      request:
        method: POST
        url: /crm/v3/objects/contacts/search
        json: '{{ $searchSince("createdate", cursor, page, $contactProperties(input.properties)) }}'
      cursor: &created { value: item.createdAt, initial: '{{ startedAt }}' }
  contactChanged:
    label: { en: A contact is created or changed, ru: Контакт создан или изменён }
    input: { properties: *moreOfContact }
    output: { ref: Contact }
    id: item.id
    watch: item.updatedAt
    orderBy: item.id
    poll:
      <<: *poll
      request:
        method: POST
        url: /crm/v3/objects/contacts/search
        json: '{{ $searchSince("lastmodifieddate", cursor, page, $contactProperties(input.properties)) }}'
      cursor: { value: item.updatedAt, initial: '{{ startedAt }}' }
  newDeal:
    label: { en: A deal is created, ru: Создана сделка }
    input: { pipeline: *pipeline, properties: *moreOfDeal }
    output: { ref: Deal }
    id: item.id
    orderBy: item.id
    filter: $not($exists(input.pipeline)) or item.properties.pipeline = input.pipeline
    poll:
      <<: *poll
      request:
        method: POST
        url: /crm/v3/objects/deals/search
        json: '{{ $searchSince("createdate", cursor, page, $dealProperties(input.properties)) }}'
      cursor: *created
  dealReachedStage:
    label: { en: A deal reaches a stage, ru: Сделка дошла до этапа }
    help:
      {
        en: 'It runs once for each deal, when a poll first finds it at that stage.',
        ru: 'Срабатывает для сделки один раз, когда опрос впервые застаёт её на этом этапе.',
      }
    input:
      { pipeline: { <<: *pipeline, required: true }, stage: { <<: *stage, required: true }, properties: *moreOfDeal }
    output: { ref: Deal }
    id: item.id
    orderBy: item.id
    poll:
      <<: *poll
      request:
        method: POST
        url: /crm/v3/objects/deals/search
        json: >-
          {{ $searchSince("hs_lastmodifieddate", cursor, page, $dealProperties(input.properties),
          { "propertyName": "dealstage", "operator": "EQ", "value": input.stage }) }}
      # With no initial value the first poll notes every deal at the stage, so that editing one of them starts nothing.
      cursor: { value: item.updatedAt }
