id: woocommerce
name: WooCommerce
description:
  en: Orders, customers, products and coupons of a store on WordPress.
  ru: Заказы, покупатели, товары и купоны в магазине на WordPress.
category: commerce
icon:
  color: '#96588A'
  path: M3 2.5h18a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3h-6.5L16 23l-7-4.5H3a3 3 0 0 1-3-3v-10a3 3 0 0 1 3-3zM4.2 6l3.1 9.2H10l2-5.4 2 5.4h2.7L19.8 6H17l-1.8 5.7L13.1 6h-2.2l-2.1 5.7L7 6z
checkedAgainst:
  - en: >-
      WooCommerce's reference of its REST API v3. The path, the parameters and the fields of each request were compared
      with its tables.
    ru: Справочник WooCommerce по REST API v3. Путь, параметры и поля каждого запроса сверены с его таблицами.
  - en: The source of WooCommerce's SDK, @woocommerce/woocommerce-rest-api 1.0.2, for the address and the sign-in.
    ru: Исходный код SDK WooCommerce, @woocommerce/woocommerce-rest-api 1.0.2, для адреса и входа.
notes:
  - en: >-
      An order, a customer or a product is the whole object as WooCommerce gives it, with its meta_data. Amounts are
      text, such as "19.90".
    ru: >-
      Заказ, покупатель и товар выдаются целиком в том виде, в каком их отдаёт WooCommerce, вместе с meta_data. Суммы
      записаны текстом, например «19.90».
  - en: >-
      WooCommerce turns off a webhook whose deliveries keep failing. If Sheaf may be out of reach at times, let the
      event poll.
    ru: >-
      WooCommerce отключает вебхук, если доставка раз за разом не удаётся. Если Sheaf бывает недоступен, выберите для
      события опрос.

connection:
  help:
    en: >-
      In WordPress, open WooCommerce → Settings → Advanced → REST API, and add a key with read and write permissions.
      Under Settings → Permalinks, anything but "Plain" must be chosen.
    ru: >-
      В WordPress откройте WooCommerce → Настройки → Дополнительно → REST API и добавьте ключ с правами на чтение и
      запись. В разделе Настройки → Постоянные ссылки должен быть выбран любой вариант, кроме «Простые».
  fields:
    site:
      type: url
      extract: ^(.+?)/wp-(?:admin|json)
      pattern: ^https://
      label: { en: Store's address, ru: Адрес магазина }
      help:
        en: It must be https, since WooCommerce takes a key only that way.
        ru: Нужен адрес с https, потому что только так WooCommerce принимает ключ.
      placeholder: https://shop.example.com
    key: { secret: true, label: { en: Consumer key, ru: Пользовательский ключ }, placeholder: ck_…, pattern: ^ck_ }
    secret:
      { secret: true, label: { en: Consumer secret, ru: Секретный код пользователя }, placeholder: cs_…, pattern: ^cs_ }
    keyInQuery:
      type: boolean
      default: false
      advanced: true
      label: { en: Send the key in the address, ru: Передавать ключ в адресе }
      help:
        en: For a host that drops the Authorization header, so that a right key is refused.
        ru: Для хостинга, который отбрасывает заголовок Authorization, из-за чего верный ключ не принимается.
  baseUrl: '{{ connection.site }}/wp-json/wc/v3'
  auth: { type: basic, username: '{{ connection.key }}', password: '{{ connection.secret }}' }
  check: { url: /orders, query: { per_page: 1 }, readAs: json }
  # WooCommerce sets no limit, but a store's server is often a small one.
  rateLimit: { requests: 5, perSeconds: 1 }

defaults:
  timeoutMs: 30000
  query:
    consumer_key: '{{ $optional(connection.keyInQuery ? connection.key) }}'
    consumer_secret: '{{ $optional(connection.keyInQuery ? connection.secret) }}'

functions:
  # WordPress shows notes and descriptions as HTML, and runs a [shortcode] in them.
  plainText: |
    function($text) {
      $text ~> $replace("&", "&amp;") ~> $replace("<", "&lt;") ~> $replace(">", "&gt;") ~> $replace("[", "&#91;")
    }
  # Its times in UTC have no zone written.
  gmt: |
    function($time) { $substring($parseDate($time), 0, 19) }
  isSinceStart: |
    function($time) { $time ? $time >= $gmt(startedAt) : false }
  # The filter reads a comma as "or".
  withSku: |
    function($products) { ($products[$lowercase(sku) = $lowercase($$.input.sku)])[0] }

choices:
  products:
    request: { url: /products, query: { search: '{{ search }}', per_page: 100 } }
    value: item.id
    label: $listToText([item.name, item.sku], " · ")
  categories:
    request: { url: /products/categories, query: { per_page: 100 } }
    paging: { type: link }
    value: item.id
    label: item.name

anchors:
  - &order {
      type: integer,
      required: true,
      label: { en: Order ID, ru: Идентификатор заказа },
      extract: '(?:^#|[?&](?:id|post)=)(\d+)',
    }
  - &statuses
    pending: { en: Pending payment, ru: Ожидается оплата }
    processing: { en: Processing, ru: Обработка }
    on-hold: { en: On hold, ru: На удержании }
    completed: { en: Completed, ru: Выполнен }
    cancelled: { en: Cancelled, ru: Отменён }
    refunded: { en: Refunded, ru: Возвращён }
    failed: { en: Failed, ru: Не удался }
  - &sku { required: true, label: { en: SKU, ru: Артикул } }
  - &findProduct { url: /products, query: { sku: '{{ input.sku }}' } }
  - &offerInputs
    price: { type: number, label: { en: Regular price, ru: Базовая цена } }
    salePrice: { type: number, label: { en: Sale price, ru: Цена со скидкой } }
    stock: { type: integer, label: { en: In stock, ru: Остаток } }
  - &offer
    regular_price: '{{ $string(input.price) }}'
    sale_price: '{{ $string(input.salePrice) }}'
    stock_quantity: '{{ input.stock }}'
    manage_stock: '{{ $exists(input.stock) ? true }}'
  # It follows the clock, and the overlap finds what is saved late.
  - &cursor
    from: answer
    initial: '{{ startedAt }}'
    value: $fromMillis($max([$toMillis(startedAt), $millis() - 600000]))
  - &orderPoll
    request:
      url: /orders
      query:
        modified_after: '{{ $gmt($subtractFromDate(cursor, "1 second")) }}'
        dates_are_gmt: true
        orderby: id
        order: asc
        per_page: 100
    order: oldestFirst
    paging: { type: link }
    cursor: *cursor
    firstPoll: run
  - &subscribe { method: POST, url: /webhooks, id: body.id }
  - &hook { name: Sheaf, delivery_url: '{{ webhook.url }}', secret: '{{ webhook.secret }}' }
  - &webhook
    unsubscribe: { method: DELETE, url: '/webhooks/{{ webhook.id }}', query: { force: true } }
    list:
      request: { url: /webhooks, query: { per_page: 100 } }
      url: item.delivery_url
      id: item.id
      active: item.status = "active"
    signature: { type: hmac, header: X-WC-Webhook-Signature, encoding: base64 }
  - &orderWebhook
    <<: *webhook
    subscribe:
      - { <<: *subscribe, key: created, json: { <<: *hook, topic: order.created } }
      - { <<: *subscribe, key: updated, json: { <<: *hook, topic: order.updated } }
  - &orderEvent { output: { ref: Order }, id: item.id, orderBy: item.id }

schemas:
  Address:
    fields:
      first_name: &firstName { label: { en: First name, ru: Имя }, example: Ann }
      last_name: &lastName { label: { en: Last name, ru: Фамилия }, example: Lee }
      company: { label: { en: Company, ru: Компания } }
      address_1: { label: { en: Street, ru: Улица и дом } }
      address_2: { label: { en: Apartment, ru: Квартира } }
      city: { label: { en: City, ru: Город } }
      state: { label: { en: Region, ru: Регион } }
      postcode: { label: { en: Postcode, ru: Индекс } }
      country: { label: { en: Country's code, ru: Код страны }, example: US }
  Billing:
    ref: Address
    fields:
      email: &email { label: { en: E-mail, ru: Почта }, example: ann@example.com }
      phone: { label: { en: Phone, ru: Телефон } }
  Order:
    fields:
      id: { type: integer, label: { en: Order ID, ru: Идентификатор заказа }, example: 727 }
      number: { label: { en: Number, ru: Номер }, example: '727' }
      status: { label: { en: Status, ru: Статус }, example: processing }
      total: { label: { en: Total, ru: Сумма }, example: '39.80' }
      currency: { label: { en: Currency, ru: Валюта }, example: USD }
      date_created:
        {
          label: { en: "Created at, in the store's time", ru: Время создания по часам магазина },
          example: '2031-03-04T10:00:00',
        }
      payment_method_title: { label: { en: Way of payment, ru: Способ оплаты } }
      customer_id: &customerId { type: integer, label: { en: Customer ID, ru: Идентификатор покупателя }, example: 25 }
      customer_note: { label: { en: Customer's note, ru: Примечание покупателя } }
      billing: &billing { ref: Billing, label: { en: Payer, ru: Плательщик } }
      shipping: &shipping { ref: Address, label: { en: Shipping address, ru: Адрес доставки } }
      line_items:
        label: { en: Lines, ru: Позиции }
        items:
          fields:
            name: &name { label: { en: Name, ru: Название }, example: Mug }
            product_id: &productId { type: integer, label: { en: Product ID, ru: Идентификатор товара }, example: 93 }
            sku: &skuOut { label: { en: SKU, ru: Артикул }, example: MUG-1 }
            quantity: { type: integer, label: { en: Quantity, ru: Количество }, example: 2 }
            total: { label: { en: Total, ru: Сумма }, example: '39.80' }
  Customer:
    fields: { id: *customerId, email: *email, first_name: *firstName, last_name: *lastName, billing: *billing }
  Product:
    fields:
      id: *productId
      name: *name
      sku: *skuOut
      price: { label: { en: Price, ru: Цена }, example: '19.90' }
      stock_quantity: { type: integer, label: { en: In stock, ru: Остаток }, example: 12 }
      permalink: { label: { en: Link, ru: Ссылка } }

actions:
  getOrder:
    label: { en: Read an order, ru: Получить заказ }
    input: { order: *order }
    request: { url: '/orders/{{ input.order }}' }
    output: { ref: Order }

  setOrderStatus:
    label: { en: Change an order's status, ru: Изменить статус заказа }
    input:
      order: *order
      status: { required: true, label: { en: Status, ru: Статус }, options: *statuses }
    request: { method: PUT, url: '/orders/{{ input.order }}', json: { status: '{{ input.status }}' } }
    output: { ref: Order }

  addOrderNote:
    label: { en: Add a note to an order, ru: Добавить примечание к заказу }
    input:
      order: *order
      text: { type: text, required: true, label: { en: Text, ru: Текст } }
      toCustomer: { type: boolean, default: false, label: { en: Send it to the customer, ru: Отправить покупателю } }
    request:
      method: POST
      url: /orders/{{ input.order }}/notes
      json: { note: '{{ $plainText(input.text) }}', customer_note: '{{ input.toCustomer }}' }
    output:
      fields:
        id: { type: integer, label: { en: Note ID, ru: Идентификатор примечания } }

  createOrder:
    label: { en: Create an order, ru: Создать заказ }
    input:
      line_items:
        required: true
        label: { en: Lines, ru: Позиции }
        items:
          fields:
            product_id: { type: integer, required: true, label: { en: Product, ru: Товар }, choices: products }
            variation_id: { type: integer, advanced: true, label: { en: Variation ID, ru: Идентификатор вариации } }
            quantity: { type: integer, default: 1, label: { en: Quantity, ru: Количество } }
      billing: *billing
      shipping: { <<: *shipping, advanced: true }
      customer_id: { type: integer, label: { en: Customer ID, ru: Идентификатор покупателя } }
      customer_note: { type: text, label: { en: Customer's note, ru: Примечание покупателя } }
      status: { label: { en: Status, ru: Статус }, options: *statuses }
      set_paid: { type: boolean, label: { en: Is paid already, ru: Уже оплачен } }
    request: { method: POST, url: /orders, json: '{{ input }}' }
    output: { ref: Order }

  findOrCreateCustomer:
    label: { en: 'Find a customer, or create one', ru: Найти покупателя или создать его }
    input:
      email: { required: true, label: { en: E-mail, ru: Почта } }
      first_name: { label: { en: First name, ru: Имя } }
      last_name: { label: { en: Last name, ru: Фамилия } }
      billing: { <<: *billing, advanced: true }
    lock: input.email
    requests:
      - { key: find, url: /customers, query: { email: '{{ input.email }}', role: all } }
      - { key: create, when: $count(requests.find.body) = 0, method: POST, url: /customers, json: '{{ input }}' }
    result: '$merge([body[0], { "created": $exists(requests.create) }])'
    output:
      ref: Customer
      fields:
        created: { type: boolean, label: { en: Was created, ru: Был создан } }

  findProduct:
    label: { en: Find a product, ru: Найти товар }
    input: { sku: *sku }
    request: *findProduct
    result: '$merge([$withSku(body), { "found": $exists($withSku(body)) }])'
    output:
      ref: Product
      fields:
        found: { type: boolean, label: { en: Found, ru: Найден } }

  updateProduct:
    label: { en: Set a product's price or stock, ru: Задать цену или остаток товара }
    help:
      en: The SKU may be that of a variation. What you leave empty stays as it is.
      ru: Можно указать артикул вариации. Незаполненные поля не меняются.
    input: { sku: *sku, <<: *offerInputs }
    requests:
      - { key: find, <<: *findProduct }
      - key: variation
        when: $withSku(requests.find.body).type = "variation"
        method: PUT
        url: /products/{{ $withSku(requests.find.body).parent_id }}/variations/{{ $withSku(requests.find.body).id }}
        json: *offer
      - key: product
        when: $not($exists(requests.variation))
        refuse:
          - when: $not($exists($withSku(requests.find.body)))
            message: { en: No product has this SKU., ru: Товара с таким артикулом нет. }
        method: PUT
        url: /products/{{ $withSku(requests.find.body).id }}
        json: *offer
    output: { ref: Product }

  createProduct:
    label: { en: Create a product, ru: Создать товар }
    input:
      name: { required: true, label: { en: Name, ru: Название } }
      sku: { <<: *sku, required: false }
      <<: *offerInputs
      description:
        { type: text, label: { en: Description, ru: Описание }, escape: 'input.isHtml ? $plainText(value) : value' }
      isHtml: { type: boolean, advanced: true, label: { en: The description is HTML, ru: Описание в формате HTML } }
      categories: { items: integer, label: { en: Categories, ru: Категории }, choices: categories }
      images: { items: string, label: { en: Links to pictures, ru: Ссылки на изображения } }
      status:
        default: draft
        label: { en: Status, ru: Статус }
        options:
          draft: { en: Draft, ru: Черновик }
          publish: { en: Published, ru: Опубликован }
    request:
      method: POST
      url: /products
      json:
        name: '{{ $plainText(input.name) }}'
        sku: '{{ input.sku }}'
        <<: *offer
        description: '{{ input.isHtml ? input.description : $plainText(input.description) }}'
        categories: '{{ input.categories.{ "id": $ }[] }}'
        images: '{{ input.images.{ "src": $ }[] }}'
        status: '{{ input.status }}'
    output: { ref: Product }

  createCoupon:
    label: { en: Create a coupon, ru: Создать купон }
    input:
      code: { required: true, label: { en: Code, ru: Код } }
      kind:
        default: percent
        label: { en: Kind of discount, ru: Вид скидки }
        options:
          percent: { en: A percentage, ru: В процентах }
          fixed_cart: { en: An amount off the cart, ru: Сумма с корзины }
          fixed_product: { en: An amount off each product, ru: Сумма с каждого товара }
      amount: { type: number, required: true, label: { en: Discount, ru: Размер скидки } }
      expires: { type: datetime, label: { en: Valid until, ru: Действует до } }
      uses: { type: integer, label: { en: How many times it can be used, ru: Сколько раз можно использовать } }
      emails: { items: string, split: true, label: { en: Only for these addresses, ru: Только для этих адресов почты } }
    request:
      method: POST
      url: /coupons
      json:
        code: '{{ input.code }}'
        discount_type: '{{ input.kind }}'
        amount: '{{ $string(input.amount) }}'
        date_expires_gmt: '{{ $gmt(input.expires) }}'
        usage_limit: '{{ input.uses }}'
        email_restrictions: '{{ input.emails }}'
    output:
      fields:
        id: { type: integer, label: { en: Coupon ID, ru: Идентификатор купона } }
        code: { label: { en: Code, ru: Код }, example: spring10 }

events:
  newOrder:
    label: { en: An order is placed, ru: Оформлен заказ }
    <<: *orderEvent
    # A draft is a checkout that the buyer has only opened.
    filter: $not($contains(item.status, "draft"))
    poll: { <<: *orderPoll, map: '$isSinceStart(item.date_created_gmt) ? item' }
    # An order that began as a draft may be reported only as changed. An old order that is edited is not new.
    webhook:
      <<: *orderWebhook
      when: |
        headers.`x-wc-webhook-event` = "created"
          or $dateDiff(body.date_created_gmt, body.date_modified_gmt, "hours", "UTC") < 24

  orderPaid:
    label: { en: An order is paid, ru: Заказ оплачен }
    <<: *orderEvent
    filter: $not(item.status in ["refunded", "cancelled"])
    poll: { <<: *orderPoll, map: '$isSinceStart(item.date_paid_gmt) ? item' }
    # An edit of an order that was paid long ago is no payment.
    webhook:
      <<: *orderWebhook
      when: body.date_paid_gmt and $dateDiff(body.date_paid_gmt, body.date_modified_gmt, "hours", "UTC") < 24

  orderStatus:
    label: { en: An order gets a status, ru: Заказ получил статус }
    help:
      en: >-
        WooCommerce does not say what has changed, so an order from before the bundle's start also runs at its first
        edit.
      ru: >-
        WooCommerce не сообщает, что именно изменилось, поэтому заказ, созданный до запуска связки, сработает и при
        первом редактировании.
    input:
      statuses:
        items: string
        label: { en: Statuses, ru: Статусы }
        help: { en: 'Left empty, any status counts.', ru: 'Если не выбрать, подходит любой статус.' }
        options: *statuses
    <<: *orderEvent
    watch: item.status
    filter: '$exists(input.statuses) ? item.status in input.statuses : $not($contains(item.status, "draft"))'
    poll: *orderPoll
    webhook: *orderWebhook

  newCustomer:
    label: { en: A customer registers, ru: Зарегистрировался покупатель }
    output: { ref: Customer }
    id: item.id
    orderBy: item.id
    poll:
      request: { url: /customers, query: { orderby: id, order: desc, per_page: 100 } }
      order: newestFirst
      # The list has no filter by time, so it is read until it reaches older customers.
      paging:
        type: cursor
        param: page
        next: '$count(body) = 100 and body[-1].date_created_gmt >= $gmt(cursor) ? (page ? $number(page) : 1) + 1'
      map: '$isSinceStart(item.date_created_gmt) ? item'
      cursor: *cursor
      firstPoll: run
    webhook:
      <<: *webhook
      subscribe: { <<: *subscribe, json: { <<: *hook, topic: customer.created } }
