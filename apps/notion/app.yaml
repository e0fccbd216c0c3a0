id: notion
name: Notion
description:
  en: Fill and search databases, write to pages, and learn of new and changed items.
  ru: Заполнение баз данных и поиск в них, запись на страницы, события о новых и изменённых записях.
category: office
icon:
  color: '#000000'
  path: M4.459 4.208c.746.606 1.026.56 2.428.466l13.215-.793c.28 0 .047-.28-.046-.326L17.86 1.968c-.42-.326-.981-.7-2.055-.607L3.01 2.295c-.466.046-.56.28-.374.466zm.793 3.08v13.904c0 .747.373 1.027 1.214.98l14.523-.84c.841-.046.935-.56.935-1.167V6.354c0-.606-.233-.933-.748-.887l-15.177.887c-.56.047-.747.327-.747.933zm14.337.745c.093.42 0 .84-.42.888l-.7.14v10.264c-.608.327-1.168.514-1.635.514-.748 0-.935-.234-1.495-.933l-4.577-7.186v6.952L12.21 19s0 .84-1.168.84l-3.222.186c-.093-.186 0-.653.327-.746l.84-.233V9.854L7.822 9.76c-.094-.42.14-1.026.793-1.073l3.456-.233 4.764 7.279v-6.44l-1.215-.139c-.093-.514.28-.887.747-.933zM1.936 1.035l13.31-.98c1.634-.14 2.055-.047 3.082.7l4.249 2.986c.7.513.934.653.934 1.213v16.378c0 1.026-.373 1.634-1.68 1.726l-15.458.934c-.98.047-1.448-.093-1.962-.747l-3.129-4.06c-.56-.747-.793-1.306-.793-1.96V2.667c0-.839.374-1.54 1.447-1.632z
checkedAgainst:
  - en: >-
      Notion's SDK, @notionhq/client 5.26.0, for the API version 2025-09-03. Each request was checked against its types,
      and compared with the one that it sends.
    ru: >-
      SDK Notion, @notionhq/client 5.26.0, для версии API 2025-09-03. Каждый запрос проверен по его типам и сверен с
      тем, который отправляет он.
  - en: "The opening of Notion's guide to internal connections."
    ru: 'Начало руководства Notion о внутренних подключениях.'
notes:
  - en: Text is written as it is, without formatting or mentions, up to 100,000 characters at a time.
    ru: Текст записывается как есть, без форматирования и упоминаний, до 100 000 знаков за раз.
  - en: >-
      Properties are given as plain values. A list's option is its name, a relation is a list of page IDs, and a date
      has a start and an end.
    ru: >-
      Свойства выдаются простыми значениями. Вариант списка — это его название, связь — список идентификаторов страниц,
      а у даты есть начало и конец.

connection:
  help:
    en: >-
      Create an internal connection at notion.so/developers/connections. Then share with it each page or database that
      Sheaf may use. The guide "Internal connections" at developers.notion.com shows how.
    ru: >-
      Создайте внутреннее подключение (internal connection) на notion.so/developers/connections. Затем откройте ему
      доступ к каждой странице или базе, с которой будет работать Sheaf. Как это сделать, описано в руководстве
      «Internal connections» на developers.notion.com.
  fields:
    token:
      secret: true
      label: { en: API token, ru: Токен API }
      help:
        en: Notion gives it when you create the connection. To add comments, allow that among its capabilities.
        ru: Notion выдаёт его при создании подключения. Чтобы добавлять комментарии, разрешите это в его Capabilities.
  baseUrl: https://api.notion.com/v1
  auth: { type: bearer, token: '{{ connection.token }}' }
  check: { url: /users/me }
  rateLimit: { requests: 3, perSeconds: 1 }

defaults:
  headers: { Notion-Version: '2025-09-03' }
  timeoutMs: 30000

functions:
  # Notion takes 2,000 UTF-16 units in a piece, and a character may be two.
  richText: |
    function($text) {
      [$map([0..$floor(($length($text) - 1) / 1000)], function($at) {
        { "text": { "content": $substring($text, $at * 1000, 1000) } }
      })]
    }
  paragraph: |
    function($text) { $exists($text) ? [{ "paragraph": { "rich_text": $richText($text) } }] }
  listed: |
    function($value) { $type($value) in ["array", "object"] ? $value : $split($value & "", ",").$trim()[$ != ""] }
  pageId: |
    function($text) { $match($text, /([0-9a-f]{32})(?:[?#].*)?$/).groups[0] ?? $text }
  isoDate: |
    function($value) { $contains($value & "", /^\d{4}-\d\d-\d\d(T[\d:.]+[+-]\d\d:\d\d)?$/) ? $value : $parseDate($value) }
  toValue: |
    function($kind, $value) {
      $kind in ["title", "rich_text"] ? $richText($value & "")
        : $kind = "number" ? $parseNumber($value)
        : $kind = "checkbox" ? $is($value, "true")
        : $kind in ["select", "status"] ? { "name": $trim($value & "") }
        : $kind = "multi_select" ? [$listed($value).{ "name": $ }]
        : $kind in ["relation", "people"] ? [$listed($value).{ "id": $pageId($.id ?? $) }]
        : $kind = "files" ? [$listed($value).{ "name": $substring($, -100), "external": { "url": $ } }]
        : $kind = "date" ? { "start": $isoDate($value.start ?? $value), "end": $value.end ? $isoDate($value.end) }
        : $trim($value & "")
    }
  fromValue: |
    function($property) {(
      $kind := $property.type;
      $value := $lookup($property, $kind);
      $value = null ? null
        : $kind in ["title", "rich_text"] ? $join([$value.plain_text])
        : $kind in ["select", "status"] ? $value.name
        : $kind = "multi_select" ? [$value.name]
        : $kind = "relation" ? [$value.id]
        : $kind = "people" ? [$value.{ "id": id, "name": name, "email": person.email }]
        : $kind = "files" ? [$value.{ "name": name, "url": file.url ?? external.url }]
        : $kind = "date" ? { "start": $value.start, "end": $value.end }
        : $kind = "unique_id" ? ($value.prefix ? $value.prefix & "-" & $value.number : $value.number)
        : $kind in ["formula", "rollup"] ? $fromValue($value)
        : $kind = "array" ? [$value.$fromValue($)]
        : $value
    )}
  plainPage: |
    function($page) {
      $page.{
        "id": id,
        "url": url,
        "title": $join([properties.*[type = "title"].title.plain_text]),
        "createdAt": created_time,
        "editedAt": last_edited_time,
        "properties": $merge([$each(properties, function($property, $name) { { $name: $fromValue($property) } })])
      }
    }
  matching: |
    function($known, $name, $value) {(
      $kind := $lookup($known, $name).type;
      $sought := $kind in ["number", "checkbox"] ? $toValue($kind, $value)
        : $kind = "unique_id" ? $parseNumber($replace($value, /^.*-/, ""))
        : $kind = "date" ? $isoDate($value)
        : $kind = "relation" ? $pageId($value)
        : $value;
      { "property": $name, $kind: { ($kind in ["multi_select", "relation", "people"] ? "contains" : "equals"): $sought } }
    )}

choices:
  databases:
    request:
      method: POST
      url: /search
      json: { filter: { property: object, value: data_source }, start_cursor: '{{ page }}' }
    items: body.results
    paging: &pages { type: cursor, next: body.next_cursor }
    value: item.id
    label: $join([item.title.plain_text])
  pages:
    request:
      method: POST
      url: /search
      json: { filter: { property: object, value: page }, query: '{{ $optional(search) }}' }
    items: body.results
    value: item.id
    label: $plainPage(item).title
  properties: &propertyChoices
    <<: &propertyList
      dependsOn: [database]
      request: &schema { url: '/data_sources/{{ input.database }}' }
      items: '[body.properties.*^(>(type = "title" ? 1 : 0), name)]'
    value: item.name
  searchable:
    <<: *propertyChoices
    where: |
      item.type in [
        "title", "rich_text", "number", "checkbox", "select", "status", "multi_select", "date", "url", "email",
        "phone_number", "relation", "people", "unique_id"
      ]

dynamicFields:
  properties:
    <<: *propertyList
    where: |
      item.type in [
        "title", "rich_text", "number", "checkbox", "select", "status", "multi_select", "date", "url", "email",
        "phone_number", "relation", "people", "files"
      ]
    name: item.name
    help: item.description
    # A date may be a day, a time or a range.
    type: |
      $lookup({
        "rich_text": "text", "number": "number", "checkbox": "boolean", "multi_select": "list", "date": "any",
        "relation": "any", "people": "any", "files": "list"
      }, item.type)
    options: $lookup(item, item.type).options.name
    send: '{ item.type: $toValue(item.type, value) }'

anchors:
  - &database
    required: true
    label: { en: Database, ru: База данных }
    help:
      en: If it is not in the list, share it with your connection in Notion.
      ru: Если её нет в списке, откройте к ней доступ своему подключению в Notion.
    choices: databases
  - &page
    required: true
    label: { en: Page, ru: Страница }
    help: { en: 'Choose one, or give its ID or link.', ru: Выберите страницу или укажите её идентификатор или ссылку. }
    choices: pages
    extract: '^(?:.*[?&]p=|[^?#]*?)([0-9a-f]{32})(?:[?#&].*)?$'
  - &properties { type: object, required: true, label: { en: Properties, ru: Свойства }, dynamicFields: properties }
  - &content { type: text, label: { en: Text of the page, ru: Текст страницы } }
  - &text { type: text, required: true, label: { en: Text, ru: Текст } }
  - &lookupInputs
    property: { required: true, label: { en: Property to search, ru: Свойство для поиска }, choices: searchable }
    value: { required: true, label: { en: Value to find, ru: Искомое значение } }
  - &unknownProperty
    - when: $not($exists($lookup(requests.schema.body.properties, input.property)))
      message:
        en: The database lacks the property to search. Restore its name, or choose it again.
        ru: В базе нет свойства, выбранного для поиска. Верните его название или выберите свойство заново.
  - &query { method: POST, url: '/data_sources/{{ input.database }}/query' }
  - &filter '{{ $matching(requests.schema.body.properties, input.property, input.value) }}'
  - &poll { items: body.results, map: $plainPage(item), order: oldestFirst, paging: *pages }

schemas:
  Page:
    fields:
      id: { label: { en: Page ID, ru: Идентификатор страницы }, example: 59833787-2cf9-4fdf-8782-e53db20768a5 }
      url: { label: { en: Link, ru: Ссылка } }
      title: { label: { en: Title, ru: Название }, example: Call Ann }
      createdAt: { type: datetime, label: { en: Created at, ru: Время создания } }
      editedAt: { type: datetime, label: { en: Changed at, ru: Время изменения } }
      properties: { type: object, label: { en: Properties, ru: Свойства }, example: { Name: Call Ann, Status: Done } }

actions:
  createItem:
    label: { en: Add an item to a database, ru: Добавить запись в базу данных }
    input: { database: *database, properties: *properties, content: *content }
    request:
      method: POST
      url: /pages
      json:
        parent: { data_source_id: '{{ input.database }}' }
        properties: '{{ input.properties }}'
        children: '{{ $paragraph(input.content) }}'
    result: $plainPage(body)
    output: { ref: Page }

  updateItem:
    label: { en: Change an item of a database, ru: Изменить запись в базе данных }
    help:
      en: Properties that you leave empty keep their values.
      ru: Незаполненные свойства сохраняют свои значения.
    input: { database: *database, page: *page, properties: *properties }
    request: { method: PATCH, url: '/pages/{{ input.page }}', json: { properties: '{{ input.properties }}' } }
    result: $plainPage(body)
    output: { ref: Page }

  upsertItem:
    label: { en: 'Change an item, or add it', ru: Изменить запись или добавить её }
    help:
      en: Changes the first item that has the value, and adds an item with it if there is none.
      ru: Изменяет первую запись с этим значением, а если такой нет, добавляет запись с ним.
    input: { database: *database, <<: *lookupInputs, properties: *properties }
    lock: input.value
    requests:
      - { key: schema, <<: *schema }
      - { key: find, <<: *query, refuse: *unknownProperty, json: { filter: *filter, page_size: 1 } }
      - key: update
        when: $count(requests.find.body.results) > 0
        method: PATCH
        url: /pages/{{ requests.find.body.results[0].id }}
        json: { properties: '{{ input.properties }}' }
      - key: create
        when: $count(requests.find.body.results) = 0
        method: POST
        url: /pages
        json:
          parent: { data_source_id: '{{ input.database }}' }
          # Notion gives a unique ID itself.
          properties: |-
            {{ (
              $kind := $lookup(requests.schema.body.properties, input.property).type;
              $sought := $kind != "unique_id" ? { input.property: { $kind: $toValue($kind, input.value) } };
              $merge([$sought, input.properties])
            ) }}
    result: '$merge([$plainPage(body), { "created": $exists(requests.create) }])'
    output:
      ref: Page
      fields:
        created: { type: boolean, label: { en: Was added, ru: Была добавлена } }

  findItems:
    label: { en: Find items in a database, ru: Найти записи в базе данных }
    input:
      database: *database
      <<: *lookupInputs
      limit:
        { type: integer, default: 100, advanced: true, label: { en: Most items to give, ru: Наибольшее число записей } }
    requests:
      - { key: schema, <<: *schema }
      - key: find
        <<: *query
        refuse: *unknownProperty
        json: { filter: *filter, start_cursor: '{{ page }}' }
        items: body.results
        paging: *pages
        limit: input.limit
    result: '{ "found": $count(body) > 0, "first": $plainPage(body[0]), "items": [$map(body, $plainPage)] }'
    output:
      fields:
        found: { type: boolean, label: { en: Found, ru: Найдено } }
        first: { ref: Page, label: { en: First item, ru: Первая запись } }
        items: { items: { ref: Page }, label: { en: All items, ru: Все записи } }

  getPage:
    label: { en: Read the properties of a page, ru: Получить свойства страницы }
    input: { page: *page }
    request: { url: '/pages/{{ input.page }}' }
    result: $plainPage(body)
    output: { ref: Page }

  createPage:
    label: { en: Create a page, ru: Создать страницу }
    input:
      parent: { <<: *page, label: { en: Within the page, ru: Внутри страницы } }
      title: { required: true, label: { en: Title, ru: Название } }
      content: *content
    request:
      method: POST
      url: /pages
      json:
        parent: { page_id: '{{ input.parent }}' }
        properties: { title: { title: '{{ $richText(input.title) }}' } }
        children: '{{ $paragraph(input.content) }}'
    result: $plainPage(body)
    output: { ref: Page }

  appendText:
    label: { en: Add text to a page, ru: Добавить текст на страницу }
    input: { page: *page, text: *text }
    request:
      method: PATCH
      url: /blocks/{{ input.page }}/children
      json: { children: '{{ $paragraph(input.text) }}' }
    result: '{ "id": body.results[0].id }'
    output:
      fields:
        id: { label: { en: Block ID, ru: Идентификатор блока } }

  addComment:
    label: { en: Comment on a page, ru: Прокомментировать страницу }
    input: { page: *page, text: *text }
    request:
      method: POST
      url: /comments
      json: { parent: { page_id: '{{ input.page }}' }, rich_text: '{{ $richText(input.text) }}' }
    result: '{ "id": body.id }'
    output:
      fields:
        id: { label: { en: Comment ID, ru: Идентификатор комментария } }

  trashPage:
    label: { en: Move a page to the trash, ru: Переместить страницу в корзину }
    input: { page: *page }
    request: { method: PATCH, url: '/pages/{{ input.page }}', json: { in_trash: true } }
    result: $plainPage(body)
    output: { ref: Page }

events:
  newItem:
    label: { en: An item is added to a database, ru: В базу данных добавлена запись }
    input: { database: *database }
    output: { ref: Page }
    id: item.id
    orderBy: item.id
    poll:
      <<: *poll
      request:
        <<: *query
        json:
          filter: { timestamp: created_time, created_time: { on_or_after: '{{ cursor }}' } }
          sorts: [{ timestamp: created_time, direction: ascending }]
          start_cursor: '{{ page }}'
      # Notion rounds its times down to the minute. The overlap finds items that show up late.
      cursor:
        from: answer
        initial: '{{ $startOf(startedAt, "minute") }}'
        value: $fromMillis($max([$toMillis($startOf(startedAt, "minute")), $millis() - 600000]))
      firstPoll: run

  changedItem:
    label: { en: An item of a database is added or changed, ru: Запись в базе данных добавлена или изменена }
    input:
      database: *database
      property:
        label: { en: Property to watch, ru: Отслеживаемое свойство }
        help: { en: 'Left empty, any change counts.', ru: 'Если не выбрать, учитывается любое изменение.' }
        choices: properties
    output: { ref: Page }
    id: item.id
    orderBy: item.id
    # The time alone would miss a second change within a minute. The links of files change by themselves.
    watch: |
      (
        $values := item.properties ~> | *[$exists(url)] | {}, "url" |;
        $exists(input.property) ? $lookup($values, input.property) : [item.editedAt, $values]
      )
    poll:
      <<: *poll
      request:
        <<: *query
        json:
          # The first poll reads every item, to note its values.
          filter: '{{ cursor ? { "timestamp": "last_edited_time", "last_edited_time": { "on_or_after": cursor } } }}'
          sorts: [{ timestamp: last_edited_time, direction: ascending }]
          start_cursor: '{{ page }}'
      cursor: { from: answer, value: $fromMillis($millis() - 600000) }
