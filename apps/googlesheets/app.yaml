id: googlesheets
name: { en: Google Sheets, ru: Google Таблицы }
description:
  en: Add, find and change the rows of a spreadsheet, and learn of new ones.
  ru: Добавление, поиск и изменение строк таблицы, события о новых строках.
category: office
icon:
  color: '#34A853'
  path: M11.318 12.545H7.91v-1.909h3.41v1.91zM14.728 0v6h6l-6-6zm1.363 10.636h-3.41v1.91h3.41v-1.91zm0 3.273h-3.41v1.91h3.41v-1.91zM20.727 6.5v15.864c0 .904-.732 1.636-1.636 1.636H4.909a1.636 1.636 0 0 1-1.636-1.636V1.636C3.273.732 4.005 0 4.909 0h9.318v6.5h6.5zm-3.273 2.773H6.545v7.909h10.91v-7.91zm-6.136 4.636H7.91v1.91h3.41v-1.91z
checkedAgainst:
  - en: >-
      Google's descriptions of the Sheets API v4 and the Drive API v3, as APIs.guru's OpenAPI files. Each request was
      validated against them.
    ru: >-
      Описания Sheets API v4 и Drive API v3 от Google в виде файлов OpenAPI из APIs.guru. По ним проверен каждый запрос.
  - en: "Google's page on the limits of the Sheets API."
    ru: 'Страница Google о лимитах Sheets API.'
notes:
  - en: >-
      Columns go by their headings, so they can be moved. A column without a heading is named by its place, as column3,
      and a repeated heading gets a number, as Phone_2.
    ru: >-
      Столбцы определяются по заголовкам, поэтому их можно переставлять. Столбец без заголовка называется по своему
      месту (column3), а к повторному заголовку добавляется номер (Телефон_2).
  - en: >-
      Text never becomes a formula. Numbers are read without their format, so 15% is 0.15, and dates as the sheet shows
      them.
    ru: >-
      Текст никогда не становится формулой. Числа читаются без формата (15% — это 0.15), а даты так, как они показаны в
      таблице.
  - en: >-
      Events know a row by its value in one column, the first unless you choose another, so rows can be sorted and
      deleted. If that value is edited or shown in another date format, the row counts as new. A row that takes the
      value of a deleted one counts as that row.
    ru: >-
      События узнают строку по значению в одном столбце (по умолчанию в первом), поэтому строки можно сортировать и
      удалять. Если изменить это значение или формат даты в нём, строка считается новой. Строка со значением удалённой
      строки считается той же самой.
  - en: Google allows an account 60 reads and 60 writes a minute. To write many rows, use "Add several rows".
    ru: >-
      Google разрешает аккаунту 60 чтений и 60 записей в минуту. Чтобы записать много строк, используйте действие
      «Добавить несколько строк».

connection:
  help:
    en: >-
      In console.cloud.google.com, turn on the Google Sheets API and the Google Drive API, and create a service account.
      Then share each spreadsheet, as with an editor, with the address that stands after client_email in the key file.
    ru: >-
      В console.cloud.google.com включите Google Sheets API и Google Drive API и создайте сервисный аккаунт. Затем
      откройте доступ редактора к каждой таблице для адреса, который указан в файле ключа после client_email.
  fields:
    key:
      type: text
      secret: true
      label: { en: Key file, ru: Файл ключа }
      help:
        en: >-
          In console.cloud.google.com, create a JSON key for the service account. Paste all the text of the file that you
          get.
        ru: >-
          В console.cloud.google.com создайте для сервисного аккаунта ключ в формате JSON. Вставьте весь текст полученного
          файла.
  baseUrl: https://sheets.googleapis.com/v4
  baseUrls: { drive: 'https://www.googleapis.com/drive/v3' }
  auth:
    type: jwtBearer
    key: '{{ connection.key }}'
    scope: https://www.googleapis.com/auth/spreadsheets https://www.googleapis.com/auth/drive.metadata.readonly
  # The API has nothing to ask without a spreadsheet. "Not found" shows that it is on and has taken the token.
  check: { url: /spreadsheets/connection-check, okStatuses: [404], errorWhen: 'false' }
  rateLimit: { requests: 60, perSeconds: 60 }

defaults: { timeoutMs: 30000 }

functions:
  sheetRange: |
    function($sheet) { "'" & $replace($sheet, "'", "''") & "'" }
  rowRange: |
    function($sheet, $row) { $sheetRange($sheet) & "!" & $row & ":" & $row }
  # Google appends from the table's first column, which need not be A.
  tableCorner: |
    function($table) {
      $sheetRange(input.sheet) & "!" & $substring("ABCDEFGHIJKLMNOPQRSTUVWXYZ", $table.firstColumn, 1) & input.headerRow
    }
  newRows: |
    function($table, $records) {
      $toGrid($records, {
        "columns": [$filter($table.columns, function($name, $at) { $at >= $table.firstColumn })],
        "as": input.writeAs
      })
    }
  # Google skips a null, so the other cells keep their values.
  changedRow: |
    function($table) { $toGrid(input.cells, { "columns": [$table.columns], "as": input.writeAs }) }
  searched: |
    function($answer) {
      $fromGrid($answer.values, { "headerRow": input.headerRow, "column": input.column, "equals": input.value })
    }
  rowNumberIn: |
    function($range) { $number($match($range, /![A-Z]+(\d+)[^!]*$/).groups[0]) }

choices:
  spreadsheets:
    request:
      base: drive
      url: /files
      query:
        q: mimeType = 'application/vnd.google-apps.spreadsheet' and trashed = false
        orderBy: name
        pageSize: 1000
        supportsAllDrives: true
        includeItemsFromAllDrives: true
    items: body.files
    paging: { type: cursor, next: body.nextPageToken, param: pageToken }
    value: item.id
    label: item.name
  sheets:
    dependsOn: [spreadsheet]
    request: &sheetList
      url: /spreadsheets/{{ input.spreadsheet }}
      query: { fields: sheets.properties }
    items: body.sheets
    value: item.properties.title
  columns:
    <<: &columnList
      dependsOn: [spreadsheet, sheet]
      request: &headings
        url: /spreadsheets/{{ input.spreadsheet }}/values/{{ $rowRange(input.sheet, input.headerRow ?? 1) }}
        query: &unformatted { valueRenderOption: UNFORMATTED_VALUE, dateTimeRenderOption: FORMATTED_STRING }
      items: '[$fromGrid(body.values).columns.{ "name": $ }]'
    value: item.name

dynamicFields:
  columns:
    <<: *columnList
    # With no type, a run does not read this list. It asks for the headings itself, as a stale order would misplace values.
    name: item.name

anchors:
  - &sheetInputs
    spreadsheet: &spreadsheet
      required: true
      label: { en: Spreadsheet, ru: Таблица }
      help:
        en: Choose one or paste its link. It must be shared with the service account.
        ru: Выберите таблицу или вставьте ссылку на неё. Она должна быть доступна сервисному аккаунту.
      choices: spreadsheets
      extract: /d/([\w-]+)
    sheet: { required: true, label: { en: Sheet, ru: Лист }, choices: sheets, trim: false }
    headerRow: { type: integer, default: 1, advanced: true, label: { en: Row of the headings, ru: Строка заголовков } }
  - &cells
    type: object
    required: true
    label: { en: Values, ru: Значения }
    dynamicFields: columns
  - &writeAs
    default: auto
    advanced: true
    label: { en: How to write values, ru: Как записывать значения }
    options:
      auto: { en: 'Numbers as numbers, the rest as text', ru: 'Числа как числа, остальное как текст' }
      typed: { en: Also let Google read dates and percentages, ru: Google также распознаёт даты и проценты }
      text: { en: Everything as text, ru: Всё как текст }
  - &row { type: integer, required: true, label: { en: Row number, ru: Номер строки } }
  - &lookupInputs
    column: { required: true, label: { en: Column to search, ru: Столбец для поиска }, choices: columns }
    value:
      required: true
      label: { en: Value to find, ru: Искомое значение }
      help:
        en: The whole cell must match, in any letter case.
        ru: Ячейка должна совпадать целиком, регистр не важен.
  - &aboveTable
    when: input.row <= input.headerRow
    message: { en: The row must be below the headings., ru: Строка должна быть ниже заголовков. }
  - &wholeSheet
    url: /spreadsheets/{{ input.spreadsheet }}/values/{{ $sheetRange(input.sheet) }}
    query: *unformatted
  - &inputOption
    valueInputOption: '{{ input.writeAs = "typed" ? "USER_ENTERED" : "RAW" }}'
  - &append
    key: append
    method: POST
    url: /spreadsheets/{{ input.spreadsheet }}/values/{{ $tableCorner($fromGrid(requests.headings.body.values)) }}:append
    query: { <<: *inputOption, insertDataOption: INSERT_ROWS }
  - &idColumn
    label: { en: Column that tells rows apart, ru: 'Столбец, по которому различаются строки' }
    help:
      en: >-
        Best is one that never changes, such as an order number. A row waits until this cell is filled in. Left empty,
        it is the first column, and rows do not wait.
      ru: >-
        Лучше всего столбец, который не меняется, например номер заказа. Строка ждёт, пока эта ячейка не будет
        заполнена. Если не выбрать, берётся первый столбец, и строки не ждут.
    choices: columns
  - &rowPoll
    request: *wholeSheet
    order: oldestFirst
    items: |
      [$fromGrid(body.values, { "headerRow": input.headerRow, "column": input.idColumn, "watch": input.column }).rows]

schemas:
  Written:
    fields:
      row: { type: integer, label: { en: Row number, ru: Номер строки }, example: 12 }
  Row:
    ref: Written
    fields:
      cells:
        type: object
        label: { en: Values by column, ru: Значения по столбцам }
        example: { Name: Ann Lee, Email: ann@example.com }
  PolledRow:
    ref: Row
    fields:
      id: { label: { en: What the row is known by, ru: Идентификатор строки }, example: 'Ann Lee #1' }

actions:
  addRow:
    label: { en: Add a row, ru: Добавить строку }
    input: { <<: *sheetInputs, cells: *cells, writeAs: *writeAs }
    requests:
      - { key: headings, <<: *headings }
      - <<: *append
        json: { values: '{{ $newRows($fromGrid(requests.headings.body.values), input.cells) }}' }
    result: '{ "row": $rowNumberIn(body.updates.updatedRange) }'
    output: { ref: Written }

  addRows:
    label: { en: Add several rows, ru: Добавить несколько строк }
    input:
      <<: *sheetInputs
      rows:
        required: true
        items: object
        label: { en: Rows, ru: Строки }
        help:
          en: A list of records whose fields are named as the columns are.
          ru: Список записей, поля которых названы так же, как столбцы.
      writeAs: *writeAs
    requests:
      - { key: headings, <<: *headings }
      - <<: *append
        json: { values: '{{ $newRows($fromGrid(requests.headings.body.values), input.rows) }}' }
    result: '{ "row": $rowNumberIn(body.updates.updatedRange), "count": body.updates.updatedRows }'
    output:
      fields:
        row: { type: integer, label: { en: Number of the first row, ru: Номер первой строки }, example: 12 }
        count: { type: integer, label: { en: Rows added, ru: Добавлено строк }, example: 3 }

  updateRow:
    label: { en: Change a row, ru: Изменить строку }
    help:
      en: Cells that you leave empty keep their values.
      ru: Ячейки, которые вы не заполнили, сохраняют свои значения.
    input: { <<: *sheetInputs, row: *row, cells: *cells, writeAs: *writeAs }
    requests:
      - { key: headings, <<: *headings, refuse: [*aboveTable] }
      - key: update
        method: PUT
        url: /spreadsheets/{{ input.spreadsheet }}/values/{{ $rowRange(input.sheet, input.row) }}
        query: *inputOption
        json: { values: '{{ $changedRow($fromGrid(requests.headings.body.values)) }}' }
    result: '{ "row": input.row }'
    output: { ref: Written }

  upsertRow:
    label: { en: 'Change a row, or add it', ru: Изменить строку или добавить её }
    help:
      en: Changes the first row that has the value, and adds a row with it if there is none.
      ru: Изменяет первую строку с этим значением, а если такой нет, добавляет строку с ним.
    input: { <<: [*sheetInputs, *lookupInputs], cells: *cells, writeAs: *writeAs }
    lock: input.value
    requests:
      - { key: sheet, <<: *wholeSheet }
      - key: update
        when: $count($searched(requests.sheet.body).rows) > 0
        method: PUT
        url: /spreadsheets/{{ input.spreadsheet }}/values/{{ $rowRange(input.sheet, $searched(requests.sheet.body).rows[0].row) }}
        query: *inputOption
        json: { values: '{{ $changedRow($searched(requests.sheet.body)) }}' }
      - <<: *append
        when: $not($exists(requests.update))
        url: /spreadsheets/{{ input.spreadsheet }}/values/{{ $tableCorner($searched(requests.sheet.body)) }}:append
        json:
          values: '{{ $newRows($searched(requests.sheet.body), $merge([{ input.column: input.value }, input.cells])) }}'
    result: |
      { "row": $rowNumberIn(body.updates.updatedRange ?? body.updatedRange), "created": $exists(requests.append) }
    output:
      ref: Written
      fields:
        created: { type: boolean, label: { en: Was added, ru: Была добавлена } }

  findRows:
    label: { en: Find rows, ru: Найти строки }
    input: { <<: [*sheetInputs, *lookupInputs] }
    request: *wholeSheet
    result: |
      (
        $rows := [$searched(body).rows];
        { "found": $count($rows) > 0, "first": $rows[0], "rows": $rows }
      )
    output:
      fields:
        found: { type: boolean, label: { en: Found, ru: Найдено } }
        first: { ref: Row, label: { en: First row found, ru: Первая найденная строка } }
        rows: { items: { ref: Row }, label: { en: All rows found, ru: Все найденные строки } }

  getRow:
    label: { en: Read a row, ru: Прочитать строку }
    input: { <<: *sheetInputs, row: *row }
    request:
      url: /spreadsheets/{{ input.spreadsheet }}/values:batchGet
      lists: repeat
      query:
        <<: *unformatted
        ranges: ['{{ $rowRange(input.sheet, input.headerRow) }}', '{{ $rowRange(input.sheet, input.row) }}']
    result: |
      (
        $grid := $append(body.valueRanges[0].values ?? [[]], body.valueRanges[1].values);
        { "row": input.row, "cells": $fromGrid($grid).rows[0].cells ?? {} }
      )
    output: { ref: Row }

  clearRow:
    label: { en: Clear a row, ru: Очистить строку }
    help:
      en: The row stays in its place, so the numbers of other rows do not change.
      ru: Строка остаётся на месте, поэтому номера других строк не меняются.
    input: { <<: *sheetInputs, row: *row }
    request:
      refuse: [*aboveTable]
      method: POST
      url: /spreadsheets/{{ input.spreadsheet }}/values/{{ $rowRange(input.sheet, input.row) }}:clear
      json: {}
    result: '{ "row": input.row }'
    output: { ref: Written }

  addSheet:
    label: { en: Find or add a sheet, ru: Найти или добавить лист }
    input:
      spreadsheet: *spreadsheet
      title: { required: true, label: { en: Name, ru: Название } }
      headings:
        items: string
        split: true
        label: { en: Headings of a new sheet, ru: Заголовки нового листа }
    lock: input.title
    requests:
      - { key: sheets, <<: *sheetList }
      - key: add
        when: $not($lowercase(input.title) in requests.sheets.body.sheets.properties.$lowercase(title))
        method: POST
        url: /spreadsheets/{{ input.spreadsheet }}:batchUpdate
        json: { requests: [{ addSheet: { properties: { title: '{{ input.title }}' } } }] }
      - key: headings
        when: $exists(requests.add) and $exists(input.headings)
        method: PUT
        url: /spreadsheets/{{ input.spreadsheet }}/values/{{ $rowRange(input.title, 1) }}
        query: { valueInputOption: RAW }
        json: { values: ['{{ input.headings }}'] }
    result: '{ "title": input.title, "created": $exists(requests.add) }'
    output:
      fields:
        title: { label: { en: Name, ru: Название }, example: March }
        created: { type: boolean, label: { en: Was added, ru: Был добавлен } }

events:
  newRow:
    label: { en: A row is added, ru: Добавлена строка }
    input: { <<: *sheetInputs, idColumn: *idColumn }
    output: { ref: PolledRow }
    id: item.id
    orderBy: item.id
    poll: *rowPoll

  changedRow:
    label: { en: A row is added or changed, ru: Строка добавлена или изменена }
    input:
      <<: *sheetInputs
      idColumn: *idColumn
      column:
        label: { en: Column to watch, ru: Отслеживаемый столбец }
        help:
          en: Left empty, a change in any column counts.
          ru: Если не выбрать, учитывается изменение в любом столбце.
        choices: columns
    output: { ref: PolledRow }
    id: item.id
    orderBy: item.id
    watch: item.fingerprint
    poll: *rowPoll
