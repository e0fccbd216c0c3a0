id: woocommerce
name: WooCommerce
description:
  en: Orders, customers, products and coupons of a store on WordPress.
  ru: Заказы, покупатели, товары и купоны в магазине на WordPress.
category: commerce
icon:
  color: '#96588A'
  path: M.754 9.58a.754.754 0 00-.754.758v2.525c0 .42.339.758.758.758h3.135l1.431.799-.326-.799h2.373a.757.757 0 00.758-.758v-2.525a.757.757 0 00-.758-.758H.754zm2.709.445h.03c.065.001.124.023.179.067a.26.26 0 01.103.19.29.29 0 01-.033.16c-.13.239-.236.64-.322 1.199-.083.541-.114.965-.094 1.267a.392.392 0 01-.039.219.213.213 0 01-.176.12c-.086.006-.177-.034-.263-.124-.31-.316-.555-.788-.735-1.416-.216.425-.375.744-.478.957-.196.376-.363.568-.502.578-.09.007-.166-.069-.233-.228-.17-.436-.352-1.277-.548-2.524a.297.297 0 01.054-.222c.047-.064.116-.095.21-.102.169-.013.265.065.288.238.103.695.217 1.284.336 1.766l.727-1.387c.066-.126.15-.192.25-.199.146-.01.237.083.273.28.083.441.188.817.315 1.136.086-.844.233-1.453.44-1.828a.255.255 0 01.218-.147zm1.293.36c.056 0 .116.006.18.02.232.05.411.177.53.386.107.18.161.395.161.654 0 .343-.087.654-.26.94-.2.332-.459.5-.781.5a.88.88 0 01-.18-.022.763.763 0 01-.531-.384 1.287 1.287 0 01-.158-.659c0-.342.085-.655.258-.937.202-.333.462-.498.78-.498zm2.084 0c.056 0 .116.006.18.02.236.05.411.177.53.386.107.18.16.395.16.654 0 .343-.086.654-.259.94-.2.332-.459.5-.781.5a.88.88 0 01-.18-.022.763.763 0 01-.531-.384 1.287 1.287 0 01-.16-.659c0-.342.087-.655.26-.937.202-.333.462-.498.78-.498zm4.437.047c-.305 0-.546.102-.718.304-.173.203-.256.49-.256.856 0 .395.086.697.256.906.17.21.418.316.744.316.315 0 .559-.107.728-.316.17-.21.256-.504.256-.883s-.087-.673-.26-.879c-.176-.202-.424-.304-.75-.304zm-1.466.002a1.13 1.13 0 00-.84.326c-.223.22-.332.499-.332.838 0 .362.108.658.328.88.22.223.505.336.861.336.103 0 .22-.016.346-.052v-.54c-.117.034-.216.051-.303.051a.545.545 0 01-.422-.177c-.106-.12-.16-.278-.16-.48 0-.19.053-.348.156-.468a.498.498 0 01.397-.181c.103 0 .212.015.332.049v-.537a1.394 1.394 0 00-.363-.045zm12.414 0a1.135 1.135 0 00-.84.326c-.223.22-.332.499-.332.838 0 .362.108.658.328.88.22.223.506.336.861.336.103 0 .22-.016.346-.052v-.54c-.116.034-.216.051-.303.051a.545.545 0 01-.422-.177c-.106-.12-.16-.278-.16-.48 0-.19.053-.348.156-.468a.498.498 0 01.397-.181c.103 0 .212.015.332.049v-.537a1.394 1.394 0 00-.363-.045zm-9.598.06l-.29 2.264h.579l.156-1.559.395 1.559h.412l.379-1.555.164 1.555h.603l-.304-2.264h-.791l-.12.508c-.03.13-.06.264-.087.4l-.067.352a29.97 29.97 0 00-.258-1.26h-.771zm2.768 0l-.29 2.264h.579l.156-1.559.396 1.559h.412l.375-1.555.165 1.555h.603l-.305-2.264h-.789l-.119.508c-.03.13-.06.264-.086.4l-.066.352c-.063-.352-.15-.771-.26-1.26h-.771zm3.988 0v2.264h.611v-1.031h.012l.494 1.03h.645l-.489-1.019a.61.61 0 00.37-.552.598.598 0 00-.25-.506c-.167-.123-.394-.186-.68-.186h-.713zm3.377 0v2.264H24v-.483h-.63v-.414h.54v-.468h-.54v-.416h.626v-.483H22.76zm-4.793.004v2.264h1.24v-.483h-.627v-.416h.541v-.468h-.54v-.415h.622v-.482h-1.236zm2.025.432c.146.003.25.025.313.072.063.046.091.12.091.227 0 .156-.135.236-.404.24v-.54zm-15.22.011c-.104 0-.205.069-.301.211a1.078 1.078 0 00-.2.639c0 .096.02.2.06.303.049.13.117.198.196.215.083.016.173-.02.27-.106.123-.11.205-.273.252-.492.016-.077.023-.16.023-.246 0-.097-.02-.2-.06-.303-.05-.13-.116-.198-.196-.215a.246.246 0 00-.045-.006zm2.083 0c-.103 0-.204.069-.3.211a1.078 1.078 0 00-.2.639c0 .096.02.2.06.303.049.13.117.198.196.215.083.016.173-.02.27-.106.123-.11.205-.273.252-.492.013-.077.023-.16.023-.246 0-.097-.02-.2-.06-.303-.05-.13-.116-.198-.196-.215a.246.246 0 00-.045-.006zm4.428.006c.233 0 .354.218.354.66-.004.273-.038.46-.098.553a.293.293 0 01-.262.139.266.266 0 01-.242-.139c-.056-.093-.084-.28-.084-.562 0-.436.11-.65.332-.65Z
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
