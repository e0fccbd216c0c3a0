id: bitrix24
name: { en: Bitrix24, ru: Битрикс24 }
description:
  {
    en: 'Leads, deals, contacts and their timelines in the CRM of Bitrix24, in the cloud or on your own server.',
    ru: 'Лиды, сделки, контакты и их таймлайн в CRM Битрикс24, облачном или коробочном.',
  }
category: crm
icon:
  {
    path: 'M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zm0 2.4a7.6 7.6 0 1 1 0 15.2 7.6 7.6 0 0 1 0-15.2zM10.8 6.5v6.7H17v-2.4h-3.8V6.5z',
    color: '#0BA7DA',
  }
checkedAgainst:
  - {
      en: "The parameters, sample requests and sample answers of each method in the maker's documentation, bitrix24/b24restdocs, as of August 2026.",
      ru: 'Параметры, примеры запросов и ответов каждого метода в документации bitrix24/b24restdocs на август 2026 года.',
    }
  - en: 'Its pages on incoming webhooks, scopes and limits, in English. The Russian names of menus are translated from them.'
    ru: 'Её страницы о входящих вебхуках, правах и лимитах на английском языке. Русские названия меню переведены с них.'
notes:
  - {
      en: 'Sheaf polls for the events, so they need no public address and no outgoing webhook.',
      ru: 'События Sheaf получает опросом, поэтому ни публичный адрес, ни исходящий вебхук не нужны.',
    }
  - {
      en: 'In comments and descriptions, an invisible space follows the bracket of anything that looks like a BB code, so that it stays text.',
      ru: 'В комментариях и описаниях после скобки всего, что похоже на BB-код, ставится невидимый пробел, чтобы текст остался текстом.',
    }
  - {
      en: 'Two events for one new person that run at the same moment may each create a contact. To prevent that, have the bundle run its events in order by the e-mail address or the phone number.',
      ru: 'Два события об одном новом человеке, выполняясь одновременно, могут создать по контакту. Чтобы этого не было, задайте в связке порядок событий по почте или телефону.',
    }

connection:
  help:
    {
      en: 'In Bitrix24, open Applications → Developer resources → Ready-made scenarios → Other → Incoming webhook. Give it the permissions crm and user_brief, and save it.',
      ru: В Битрикс24 откройте «Приложения → Разработчикам → Готовые сценарии → Другое → Входящий вебхук». Дайте ему права crm и user_brief и сохраните.,
    }
  fields:
    webhook:
      secret: true
      label: { en: Webhook address, ru: Адрес вебхука }
      help:
        {
          en: Copy the webhook's address that has /rest/ in it.,
          ru: 'Скопируйте адрес вебхука, в котором есть /rest/.',
        }
      placeholder: https://acme.bitrix24.ru/rest/1/…/
      extract: '^(https?://[^?#]+?/rest/\d+/\w+)'
      pattern: '^https?://[^?#@]+/rest/\d+/\w+$'
  baseUrl: '{{ $replace(connection.webhook, /\/\w+$/, "") }}/{secret}'
  auth: { type: path, value: '{{ $split(connection.webhook, "/")[-1] }}' }
  check: { method: POST, url: /crm.category.list, json: { entityTypeId: 2 } }
  rateLimit: { requests: 2, perSeconds: 1 }

functions:
  # The last ten digits, which are the same however the country's code is written.
  phoneTail: |
    function($number) {(
      $digits := $replace($number, /\D/, "");
      $length($digits) >= 5 ? $substring($digits, -10)
    )}
  # A Russian number is stored with +7 as often as with 8.
  spellings: |
    function($number) {
      $contains($replace($number, /[^\d+]/, ""), /^(\+?7|8)\d{10}$/)
        ? ["+7" & $phoneTail($number), "8" & $phoneTail($number)]
        : [$number]
    }
  withoutCodes: |
    function($words) { $replace($words, /\[([\/*A-Za-z])/, "[\u200B$1") }
  fieldsOf: |
    function($input) {
      $merge([
        $input.custom,
        {
          "title": $input.title,
          "name": $input.firstName,
          "lastName": $input.lastName,
          "categoryId": $input.pipeline,
          "stageId": $input.stage,
          "opportunity": $input.amount,
          "isManualOpportunity": $exists($input.amount) ? "Y",
          "currencyId": $uppercase($input.currency),
          "contactIds": $input.contact ? [$input.contact],
          "assignedById": $input.responsible,
          "sourceId": $input.source,
          "comments": $withoutCodes($input.comment),
          "fm": $optional([
            $input.phone ? { "typeId": "PHONE", "valueType": "WORK", "value": $input.phone },
            $input.email ? { "typeId": "EMAIL", "valueType": "WORK", "value": $input.email }
          ])
        }
      ])
    }
  recordOf: |
    function($record) {
      $merge([$record, { "phone": ($record.fm[typeId = "PHONE"].value)[0], "email": ($record.fm[typeId = "EMAIL"].value)[0] }])
    }
  typeId: |
    function($entity) { $ifEmpty($lookup({ "lead": 1, "deal": 2, "contact": 3, "company": 4 }, $entity), $entity) }
  # A record may change while the pages of a poll are read, so each poll looks a minute back.
  lookBack: |
    function($time) { $formatDate($subtractFromDate($time, "1 minute"), "yyyy-MM-dd'T'HH:mm:ssZZ", "UTC") }

anchors:
  fields: &fields
    items: '[$each(body.result.fields, function($field, $name) { $merge([$field, { "name": $name }]) })]'
    where: (item.isDynamic or $contains(item.name, /^utm/)) and $not(item.isReadOnly) and item.type != "file"
    name: item.name
    label: item.title
    type: |
      item.isMultiple ? "list" : $lookup({
        "integer": "integer", "double": "number", "boolean": "boolean", "date": "date", "datetime": "datetime"
      }, item.type)
    options: 'item.items.{ "value": ID, "label": VALUE }'
    send: 'item.type = "boolean" ? (value ? "Y" : "N") : value'
  statuses: &statuses { items: body.result, value: item.STATUS_ID, label: item.NAME }
  pipeline: &pipeline { type: integer, label: { en: Pipeline, ru: Воронка }, choices: pipelines }
  stage: &stage { label: { en: Stage, ru: Стадия }, choices: stages }
  responsible: &responsible { type: integer, label: { en: Responsible person, ru: Ответственный }, choices: users }
  common: &common
    responsible: *responsible
    source: { label: { en: Source, ru: Источник }, choices: sources }
    comment: { type: text, label: { en: Comment, ru: Комментарий } }
  names: &names
    firstName: { label: { en: First name, ru: Имя } }
    lastName: { label: { en: Last name, ru: Фамилия } }
  money: &money
    amount: { type: number, label: { en: Amount, ru: Сумма } }
    currency: { label: { en: Currency, ru: Валюта }, placeholder: RUB, advanced: true }
  id: &id { type: integer, required: true, extract: '/details/(\d+)', label: { en: Record ID, ru: ID записи } }
  record: &record
    entity:
      label: { en: Kind of record, ru: Тип записи }
      default: deal
      options:
        {
          deal: { en: Deal, ru: Сделка },
          lead: { en: Lead, ru: Лид },
          contact: { en: Contact, ru: Контакт },
          company: { en: Company, ru: Компания },
        }
    id: *id
  dealInput: &dealInput
    title: { label: { en: Name, ru: Название } }
    pipeline: *pipeline
    stage: *stage
    <<: [*money, *common]
    custom:
      {
        label: &more { en: Custom fields and UTM tags, ru: Пользовательские поля и UTM-метки },
        dynamicFields: dealFields,
      }
  contactFields: &contactFields { label: *more, dynamicFields: contactFields }
  leadFields: &leadFields { label: *more, dynamicFields: leadFields }
  leadStage: &leadStage { label: { en: Stage, ru: Стадия }, choices: leadStages }
  # Pages follow the last id, so they do not shift when a record is deleted.
  poll: &poll
    items: body.result.items
    map: $recordOf(item)
    order: oldestFirst
    paging: { type: cursor, next: '$exists(body.next) ? body.result.items[-1].id' }
    cursor: { value: item.createdTime, initial: '{{ startedAt }}' }
  created: &created
    select: ['*']
    order: { id: ASC }
    filter: { '>=createdTime': '{{ $lookBack(cursor) }}', '>id': '{{ page }}' }

choices:
  pipelines:
    request: { method: POST, url: /crm.category.list, json: { entityTypeId: 2 } }
    items: body.result.categories
    value: item.id
    label: item.name
  stages:
    <<: *statuses
    request:
      method: POST
      url: /crm.status.list
      json: { order: { SORT: ASC }, filter: { ENTITY_ID: 'DEAL_STAGE{{ input.pipeline ? "_" & input.pipeline }}' } }
  leadStages:
    <<: *statuses
    request: { method: POST, url: /crm.status.list, json: { order: { SORT: ASC }, filter: { ENTITY_ID: STATUS } } }
  sources:
    <<: *statuses
    request: { method: POST, url: /crm.status.list, json: { order: { SORT: ASC }, filter: { ENTITY_ID: SOURCE } } }
  users:
    request: { method: POST, url: /user.get, json: { ACTIVE: true, start: '{{ page }}' } }
    items: body.result
    paging: { type: cursor, next: body.next }
    value: item.ID
    label: $listToText([item.NAME, item.LAST_NAME], " ")

dynamicFields:
  leadFields: { <<: *fields, request: { method: POST, url: /crm.item.fields, json: { entityTypeId: 1 } } }
  dealFields: { <<: *fields, request: { method: POST, url: /crm.item.fields, json: { entityTypeId: 2 } } }
  contactFields: { <<: *fields, request: { method: POST, url: /crm.item.fields, json: { entityTypeId: 3 } } }

schemas:
  Id:
    fields:
      id: { type: integer, example: 351, label: { en: ID, ru: ID } }
  Record:
    ref: Id
    fields:
      assignedById: { type: integer, example: 6, label: { en: Responsible person's ID, ru: ID ответственного } }
      sourceId: { example: WEB, label: { en: Source, ru: Источник } }
      createdTime: { type: datetime, example: '2031-03-04T10:00:00+03:00', label: { en: Created, ru: Дата создания } }
  Person:
    fields:
      name: { example: Anna, label: { en: First name, ru: Имя } }
      lastName: { example: Lee, label: { en: Last name, ru: Фамилия } }
      phone: { example: '+79161234567', label: { en: Phone, ru: Телефон } }
      email: { example: anna@example.com, label: { en: E-mail, ru: Почта } }
  Sale:
    fields:
      title: { example: Order 17, label: { en: Name, ru: Название } }
      stageId: { example: NEW, label: { en: Stage ID, ru: ID стадии } }
      opportunity: { type: number, example: 25000, label: { en: Amount, ru: Сумма } }
      currencyId: { example: RUB, label: { en: Currency, ru: Валюта } }
      contactId: { type: integer, example: 501, label: { en: Contact ID, ru: ID контакта } }
  Deal:
    ref: [Record, Sale]
    fields:
      categoryId: { type: integer, example: 0, label: { en: Pipeline ID, ru: ID воронки } }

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
      <<: [*names, *common]
      custom: *contactFields
    lock: '[input.email, $phoneTail(input.phone)]'
    requests:
      - key: byEmail
        when: $exists(input.email)
        method: POST
        url: /crm.duplicate.findbycomm
        json: { entity_type: CONTACT, type: EMAIL, values: ['{{ input.email }}'] }
      - key: byPhone
        when: $exists($phoneTail(input.phone)) and $not(requests.byEmail.body.result.CONTACT)
        method: POST
        url: /crm.duplicate.findbycomm
        json: { entity_type: CONTACT, type: PHONE, values: '{{ $spellings(input.phone) }}' }
      - key: create
        when: $not(requests.*.body.result.CONTACT)
        refuse:
          - when: $not($exists(input.email) or $exists($phoneTail(input.phone)))
            message:
              {
                en: Give an e-mail address or a whole phone number to search by.,
                ru: Укажите для поиска почту или полный номер телефона.,
              }
        method: POST
        url: /crm.item.add
        json: { entityTypeId: 3, fields: '{{ $fieldsOf(input) }}' }
    result: |
      { "id": $exists(requests.create) ? body.result.item.id : body.result.CONTACT[0], "created": $exists(requests.create) }
    output:
      fields:
        id: { type: integer, example: 501, label: { en: Contact ID, ru: ID контакта } }
        created: { type: boolean, example: true, label: { en: Was just created, ru: Только что создан } }
  updateContact:
    label: { en: Update a contact, ru: Изменить контакт }
    help:
      &keeps { en: Fields that you leave empty stay as they are., ru: 'Поля, которые вы не заполнили, не меняются.' }
    input: { id: *id, <<: [*names, *common], custom: *contactFields }
    request:
      {
        method: POST,
        url: /crm.item.update,
        json: { entityTypeId: 3, id: '{{ input.id }}', fields: '{{ $fieldsOf(input) }}' },
      }
    result: $recordOf(body.result.item)
    output: { ref: [Record, Person] }
  createLead:
    label: { en: Create a lead, ru: Создать лид }
    input:
      title: { label: { en: Name, ru: Название } }
      email: { label: { en: E-mail, ru: Почта } }
      phone: { label: { en: Phone, ru: Телефон } }
      <<: [*names, *money, *common]
      stage: *leadStage
      custom: *leadFields
    request: { method: POST, url: /crm.item.add, json: { entityTypeId: 1, fields: '{{ $fieldsOf(input) }}' } }
    result: $recordOf(body.result.item)
    output: { ref: [Record, Sale, Person] }
  updateLead:
    label: { en: Update a lead or change its stage, ru: Изменить лид или его стадию }
    help: *keeps
    input:
      id: *id
      title: { label: { en: Name, ru: Название } }
      stage: *leadStage
      <<: [*money, *common]
      custom: *leadFields
    request:
      {
        method: POST,
        url: /crm.item.update,
        json: { entityTypeId: 1, id: '{{ input.id }}', fields: '{{ $fieldsOf(input) }}' },
      }
    result: $recordOf(body.result.item)
    output: { ref: [Record, Sale, Person] }
  createDeal:
    label: { en: Create a deal, ru: Создать сделку }
    input:
      contact:
        {
          <<: *id,
          required: false,
          label: { en: Contact ID, ru: ID контакта },
          help:
            {
              en: Take it from a step that finds or creates the contact.,
              ru: Возьмите его из шага «Найти или создать контакт».,
            },
        }
      <<: *dealInput
    request: { method: POST, url: /crm.item.add, json: { entityTypeId: 2, fields: '{{ $fieldsOf(input) }}' } }
    result: body.result.item
    output: { ref: Deal }
  updateDeal:
    label: { en: Update a deal or change its stage, ru: Изменить сделку или её стадию }
    help: *keeps
    input: { id: *id, <<: *dealInput }
    request:
      {
        method: POST,
        url: /crm.item.update,
        json: { entityTypeId: 2, id: '{{ input.id }}', fields: '{{ $fieldsOf(input) }}' },
      }
    result: body.result.item
    output: { ref: Deal }
  getRecord:
    label: { en: 'Get a deal, lead, contact or company', ru: 'Получить сделку, лид, контакт или компанию' }
    input: *record
    request:
      { method: POST, url: /crm.item.get, json: { entityTypeId: '{{ $typeId(input.entity) }}', id: '{{ input.id }}' } }
    result: $recordOf(body.result.item)
    output: { ref: [Deal, Person] }
  addComment:
    label: { en: Add a comment to the timeline, ru: Добавить комментарий в таймлайн }
    input:
      <<: *record
      text: { type: text, required: true, label: { en: Text, ru: Текст } }
    request:
      method: POST
      url: /crm.timeline.comment.add
      json:
        {
          fields:
            {
              ENTITY_TYPE: '{{ input.entity }}',
              ENTITY_ID: '{{ input.id }}',
              COMMENT: '{{ $withoutCodes(input.text) }}',
            },
        }
    result: '{ "id": body.result }'
    output: { ref: Id }
  createActivity:
    label: { en: Plan an activity, ru: Запланировать дело }
    input:
      <<: *record
      title: { required: true, label: { en: What to do, ru: Что сделать } }
      description: { type: text, label: { en: Description, ru: Описание } }
      due: { type: datetime, required: true, label: { en: Due, ru: Срок } }
      responsible: *responsible
    request:
      method: POST
      url: /crm.activity.todo.add
      json:
        ownerTypeId: '{{ $typeId(input.entity) }}'
        ownerId: '{{ input.id }}'
        title: '{{ input.title }}'
        description: '{{ $withoutCodes(input.description) }}'
        deadline: '{{ $formatDate(input.due, "yyyy-MM-dd''T''HH:mm:ssZZ") }}'
        responsibleId: '{{ input.responsible }}'
    result: body.result
    output: { ref: Id }

events:
  newLead:
    label: { en: A lead is created, ru: Создан лид }
    output: { ref: [Record, Sale, Person] }
    id: item.id
    orderBy: item.id
    poll: { <<: *poll, request: { method: POST, url: /crm.item.list, json: { entityTypeId: 1, <<: *created } } }
  newDeal:
    label: { en: A deal is created, ru: Создана сделка }
    input: { pipeline: *pipeline }
    output: { ref: Deal }
    id: item.id
    orderBy: item.id
    filter: $not($exists(input.pipeline)) or item.categoryId = input.pipeline
    poll: { <<: *poll, request: { method: POST, url: /crm.item.list, json: { entityTypeId: 2, <<: *created } } }
  dealStageChanged:
    label: { en: A deal enters a stage, ru: Сделка перешла на стадию }
    help:
      {
        en: 'It also runs for a deal that is created at that stage. Without a stage, it runs for every move.',
        ru: 'Срабатывает и для сделки, созданной на этой стадии. Если стадия не выбрана, срабатывает при каждом переходе.',
      }
    input: { pipeline: *pipeline, stage: *stage }
    output:
      fields:
        id: { type: integer, example: 351, label: { en: Deal ID, ru: ID сделки } }
        categoryId: { type: integer, example: 0, label: { en: Pipeline ID, ru: ID воронки } }
        stageId: { example: WON, label: { en: Stage ID, ru: ID стадии } }
        movedTime: { type: datetime, example: '2031-03-04T10:00:00+03:00', label: { en: When, ru: Когда } }
        moveId: { type: integer, example: 35, label: { en: ID of the move, ru: ID перехода } }
    id: item.moveId
    orderBy: item.id
    filter: |
      ($not($exists(input.pipeline)) or item.categoryId = input.pipeline)
        and ($not($exists(input.stage)) or item.stageId = input.stage)
    poll:
      request:
        method: POST
        url: /crm.stagehistory.list
        json:
          entityTypeId: 2
          order: { ID: ASC }
          filter: { '>=CREATED_TIME': '{{ $lookBack(cursor) }}', '>ID': '{{ page }}' }
          select: [ID, OWNER_ID, CATEGORY_ID, STAGE_ID, CREATED_TIME]
      items: body.result.items
      map: 'item.{ "id": OWNER_ID, "categoryId": CATEGORY_ID, "stageId": STAGE_ID, "movedTime": CREATED_TIME, "moveId": ID }'
      order: oldestFirst
      paging: { type: cursor, next: '$exists(body.next) ? body.result.items[-1].ID' }
      cursor: { value: item.CREATED_TIME, initial: '{{ startedAt }}' }
  newContact:
    label: { en: A contact is created, ru: Создан контакт }
    output: { ref: [Record, Person] }
    id: item.id
    orderBy: item.id
    poll: { <<: *poll, request: { method: POST, url: /crm.item.list, json: { entityTypeId: 3, <<: *created } } }
