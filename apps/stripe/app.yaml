id: stripe
name: Stripe
description:
  en: Customers, payment links, invoices, refunds and subscriptions.
  ru: Клиенты, ссылки на оплату, счета, возвраты и подписки.
category: commerce
icon:
  color: '#635BFF'
  path: M13.976 9.15c-2.172-.806-3.356-1.426-3.356-2.409 0-.831.683-1.305 1.901-1.305 2.227 0 4.515.858 6.09 1.631l.89-5.494C18.252.975 15.697 0 12.165 0 9.667 0 7.589.654 6.104 1.872 4.56 3.147 3.757 4.992 3.757 7.218c0 4.039 2.467 5.76 6.476 7.219 2.585.92 3.445 1.574 3.445 2.583 0 .98-.84 1.545-2.354 1.545-1.875 0-4.965-.921-6.99-2.109l-.9 5.555C5.175 22.99 8.385 24 11.714 24c2.641 0 4.843-.624 6.328-1.813 1.664-1.305 2.525-3.236 2.525-5.732 0-4.128-2.524-5.851-6.594-7.305h.003z
checkedAgainst:
  - en: >-
      Stripe's SDK, stripe 23.4.0, for the API version 2026-12-16.endive. Each request was checked against its types,
      and compared with the one that it sends.
    ru: >-
      SDK Stripe, stripe 23.4.0, для версии API 2026-12-16.endive. Каждый запрос проверен по его типам и сверен с тем,
      который отправляет он.
  - en: "Public copies of Stripe's page on currencies, for their smallest units."
    ru: 'Открытые копии страницы Stripe о валютах: их наименьшие единицы.'
notes:
  - en: >-
      Write amounts as people do, such as 19.99. Stripe's own amounts are in cents or another smallest unit, so each
      payment, invoice and refund also has the usual one, as sum.
    ru: >-
      Суммы указывайте в обычном виде, например 19,99. Собственные суммы Stripe выражены в центах или других мелких
      единицах, поэтому у каждого платежа, счёта и возврата есть и обычная сумма в поле sum.
  - en: >-
      An event is the whole object as Stripe gives it. A poll finds the events of the last 30 days, in the API version
      that the account had at their time.
    ru: >-
      Событие содержит весь объект в том виде, в каком его отдаёт Stripe. Опрос находит события за последние 30 дней в
      той версии API, которая тогда была у аккаунта.

connection:
  fields:
    key:
      secret: true
      label: { en: Secret key, ru: Секретный ключ }
      help:
        en: >-
          Take it from dashboard.stripe.com/apikeys. It begins with sk_, or with rk_ if it is restricted. A restricted
          key needs access to customers, events, webhook endpoints and what your steps use.
        ru: >-
          Возьмите его на dashboard.stripe.com/apikeys. Он начинается с sk_, а ограниченный ключ — с rk_. Ограниченному
          ключу нужен доступ к клиентам, событиям, вебхукам и тому, с чем работают ваши шаги.
      pattern: ^[sr]k_\w+$
  baseUrl: https://api.stripe.com/v1
  auth: { type: bearer, token: '{{ connection.key }}' }
  check: { url: /customers, query: { limit: 1 } }
  rateLimit: { requests: 25, perSeconds: 1 }

defaults:
  headers: { Stripe-Version: &version 2026-12-16.endive }
  timeoutMs: 30000

functions:
  # ISK and UGX have no cents, but Stripe counts them in hundredths all the same.
  unitsIn: |
    function($currency) {(
      $code := $lowercase($currency);
      $code in $split("bif clp djf gnf jpy kmf krw mga pyg rwf vnd vuv xaf xof xpf", " ") ? 1
        : $code in ["bhd", "jod", "kwd", "omr", "tnd"] ? 1000
        : 100
    )}
  # The client secret would let a reader of the journal act on the payment.
  withSum: |
    function($object) {(
      $amount := $object.amount ?? $object.amount_total ?? $object.total;
      $merge([
        $sift($object, function($value, $name) { $name != "client_secret" }),
        $type($amount) = "number" ? { "sum": $amount / $unitsIn($object.currency) }
      ])
    )}

choices:
  prices:
    request: { url: /prices, query: { active: true, limit: 100, expand: [data.product] } }
    items: body.data
    paging: &pages { type: cursor, next: 'body.has_more ? body.data[-1].id', param: starting_after }
    value: item.id
    label: |
      $listToText([
        item.product.name,
        item.nickname,
        item.unit_amount != null ? item.unit_amount / $unitsIn(item.currency) & " " & $uppercase(item.currency),
        item.recurring ? item.recurring.interval_count & " " & item.recurring.interval
      ], " · ")

anchors:
  - &customer {
      required: true,
      label: { en: Customer ID, ru: Идентификатор клиента },
      extract: '/(cus_\w+)',
      placeholder: cus_…,
    }
  - &payment {
      required: true,
      label: { en: Payment ID, ru: Идентификатор платежа },
      extract: '/(pi_\w+)',
      placeholder: pi_…,
    }
  - &metadata
    others: string
    type: object
    advanced: true
    label: { en: Metadata, ru: Метаданные }
    help:
      en: Names and values of your own, such as an order's number.
      ru: Ваши собственные имена и значения, например номер заказа.
  - &customerInputs
    name: { label: { en: Name, ru: Имя } }
    phone: { label: { en: Phone, ru: Телефон } }
    description: { label: { en: Description, ru: Описание } }
    metadata: *metadata
  - &customerForm
    email: '{{ $lowercase(input.email) }}'
    name: '{{ input.name }}'
    phone: '{{ input.phone }}'
    description: '{{ input.description }}'
    metadata: '{{ input.metadata }}'
  - &money
    amount: { type: number, required: true, label: { en: Amount, ru: Сумма }, placeholder: '19.99' }
    currency: { required: true, label: { en: Currency, ru: Валюта }, placeholder: USD }
  - &types { required: true, items: string, label: { en: When, ru: Когда } }
  - &event
    id: item.event_id
    orderBy: item.id
    poll:
      request: { url: /events, query: { types: '{{ input.types }}', created: { gte: '{{ cursor }}' }, limit: 100 } }
      items: body.data
      map: &item '$merge([$withSum(item.data.object), { "event_id": item.id, "event_type": item.type }])'
      order: newestFirst
      paging: *pages
      # The overlap finds events that are listed late.
      cursor:
        from: answer
        initial: '{{ $floor($toMillis(startedAt) / 1000) }}'
        value: $floor($max([$toMillis(startedAt), $millis() - 600000]) / 1000)
      firstPoll: run
    webhook:
      subscribe:
        method: POST
        url: /webhook_endpoints
        form:
          { url: '{{ webhook.url }}', enabled_events: '{{ input.types }}', api_version: *version, description: Sheaf }
        id: body.id
        secret: body.secret
      unsubscribe: { method: DELETE, url: '/webhook_endpoints/{{ webhook.id }}' }
      list:
        request: { url: /webhook_endpoints, query: { limit: 100 } }
        items: body.data
        url: item.url
        id: item.id
        active: item.status = "enabled"
      signature: { type: stripe }
      when: body.type in input.types
      map: *item

schemas:
  Event:
    fields:
      event_id: { label: { en: Event ID, ru: Идентификатор события }, example: evt_1NG8Du2eZvKYlo2C }
      event_type: { label: { en: Type of the event, ru: Тип события } }
  Customer:
    fields:
      id: { label: { en: Customer ID, ru: Идентификатор клиента }, example: cus_NffrFeUfNV2Hib }
      email: { label: { en: E-mail, ru: Почта }, example: ann@example.com }
      name: { label: { en: Name, ru: Имя }, example: Ann Lee }
      phone: { label: { en: Phone, ru: Телефон } }
      metadata: &metadataOut { type: object, label: { en: Metadata, ru: Метаданные } }
  Money:
    fields:
      sum: { type: number, label: { en: Amount, ru: Сумма }, example: 19.99 }
      currency: { label: { en: Currency, ru: Валюта }, example: usd }
      status: { label: { en: Status, ru: Статус } }
      customer: &customerOut { label: { en: Customer ID, ru: Идентификатор клиента }, example: cus_NffrFeUfNV2Hib }
      metadata: *metadataOut
  Payment:
    ref: Money
    fields:
      id: &paymentOut { label: { en: Payment ID, ru: Идентификатор платежа }, example: pi_3MtwBwLkdIwHu7ix }
      description: { label: { en: Description, ru: Описание } }
      receipt_email: { label: { en: E-mail for the receipt, ru: Почта для чека } }
      last_payment_error:
        fields:
          message: { label: { en: Why it failed, ru: Причина отказа } }
  Checkout:
    ref: Money
    fields:
      id: { label: { en: Checkout ID, ru: Идентификатор оплаты }, example: cs_test_a11YYufWQzNY63zp }
      payment_intent: *paymentOut
      payment_link: { label: { en: Payment link's ID, ru: Идентификатор ссылки на оплату } }
      client_reference_id: { label: { en: Your reference, ru: Ваша метка } }
      customer_details:
        label: { en: Buyer, ru: Покупатель }
        fields:
          email: { label: { en: E-mail, ru: Почта }, example: ann@example.com }
          name: { label: { en: Name, ru: Имя }, example: Ann Lee }
          phone: { label: { en: Phone, ru: Телефон } }
  Invoice:
    ref: Money
    fields:
      id: { label: { en: Invoice ID, ru: Идентификатор счёта }, example: in_1MtHbELkdIwHu7ix }
      number: { label: { en: Number, ru: Номер }, example: A1B2C3-0001 }
      customer_email: { label: { en: Customer's e-mail, ru: Почта клиента }, example: ann@example.com }
      customer_name: { label: { en: Customer's name, ru: Имя клиента }, example: Ann Lee }
      hosted_invoice_url: { label: { en: Link to pay it, ru: Ссылка на оплату } }
      invoice_pdf: { label: { en: Link to the PDF, ru: Ссылка на PDF } }
  Refund:
    ref: Money
    fields:
      id: { label: { en: Refund ID, ru: Идентификатор возврата }, example: re_1Nispe2eZvKYlo2C }
      payment_intent: *paymentOut
      reason: { label: { en: Reason, ru: Причина } }
  Subscription:
    fields:
      id: { label: { en: Subscription ID, ru: Идентификатор подписки }, example: sub_1MowQVLkdIwHu7ix }
      customer: *customerOut
      status: { label: { en: Status, ru: Статус }, example: active }
      cancel_at_period_end: { type: boolean, label: { en: Ends with this period, ru: Закончится с текущим периодом } }
      metadata: *metadataOut
  PaymentLink:
    fields:
      id: { label: { en: Payment link's ID, ru: Идентификатор ссылки на оплату }, example: plink_1MoC3ULkdIwHu7ix }
      url: { label: { en: Link, ru: Ссылка }, example: 'https://buy.stripe.com/test_cN25nr0iZ7bUa7meUY' }

actions:
  findOrCreateCustomer:
    label: { en: 'Find a customer, or create one', ru: Найти клиента или создать его }
    input:
      email: { required: true, label: { en: E-mail, ru: Почта } }
      <<: *customerInputs
    lock: input.email
    # Stripe minds the letter case of an address.
    requests:
      - { key: asTyped, url: /customers, query: { email: '{{ input.email }}', limit: 1 } }
      - key: inLowerCase
        when: $count(requests.asTyped.body.data) = 0 and input.email != $lowercase(input.email)
        url: /customers
        query: { email: '{{ $lowercase(input.email) }}', limit: 1 }
      - { key: create, when: $count(requests.*.body.data) = 0, method: POST, url: /customers, form: *customerForm }
    result: '$merge([body.data[0] ?? body, { "is_new": $exists(requests.create) }])'
    output:
      ref: Customer
      fields:
        is_new: { type: boolean, label: { en: Was created, ru: Был создан } }

  getCustomer:
    label: { en: Read a customer, ru: Получить клиента }
    input: { customer: *customer }
    request: { url: '/customers/{{ input.customer }}' }
    output: { ref: Customer }

  updateCustomer:
    label: { en: Change a customer, ru: Изменить клиента }
    input:
      customer: *customer
      email: { label: { en: E-mail, ru: Почта } }
      <<: *customerInputs
    request: { method: POST, url: '/customers/{{ input.customer }}', form: *customerForm }
    output: { ref: Customer }

  createPaymentLink:
    label: { en: Create a link to pay an amount, ru: Создать ссылку на оплату суммы }
    help: { en: The link can be paid once., ru: По ссылке можно заплатить один раз. }
    input:
      title: { required: true, label: { en: What it is for, ru: За что платят } }
      <<: *money
      metadata: *metadata
    request:
      method: POST
      url: /payment_links
      form:
        line_items:
          - quantity: 1
            price_data:
              currency: &currency '{{ $lowercase(input.currency) }}'
              unit_amount: &amount '{{ input.amount * $unitsIn(input.currency) }}'
              product_data: { name: '{{ input.title }}' }
        restrictions: { completed_sessions: { limit: 1 } }
        metadata: '{{ input.metadata }}'
        payment_intent_data: { metadata: '{{ input.metadata }}' }
    output: { ref: PaymentLink }

  createProductLink:
    label: { en: Create a link to buy a product, ru: Создать ссылку на покупку товара }
    input:
      price: { required: true, label: { en: Product and price, ru: Товар и цена }, choices: prices }
      quantity: { type: integer, default: 1, label: { en: Quantity, ru: Количество } }
      metadata: *metadata
    request:
      method: POST
      url: /payment_links
      form:
        line_items: [{ price: '{{ input.price }}', quantity: '{{ input.quantity }}' }]
        metadata: '{{ input.metadata }}'
    output: { ref: PaymentLink }

  sendInvoice:
    label: { en: Send an invoice, ru: Выставить счёт }
    help: { en: Stripe e-mails it to the customer., ru: Stripe отправит его клиенту по почте. }
    input:
      customer: *customer
      title: { required: true, label: { en: What it is for, ru: За что платят } }
      <<: *money
      days: { type: integer, default: 14, label: { en: Days to pay it, ru: Дней на оплату } }
      metadata: *metadata
    requests:
      - key: invoice
        method: POST
        url: /invoices
        form:
          customer: '{{ input.customer }}'
          currency: *currency
          collection_method: send_invoice
          days_until_due: '{{ input.days }}'
          metadata: '{{ input.metadata }}'
      - key: line
        method: POST
        url: /invoiceitems
        form:
          customer: '{{ input.customer }}'
          invoice: '{{ requests.invoice.body.id }}'
          currency: *currency
          amount: *amount
          description: '{{ input.title }}'
      - { key: finalize, method: POST, url: '/invoices/{{ requests.invoice.body.id }}/finalize' }
      - { key: send, method: POST, url: '/invoices/{{ requests.invoice.body.id }}/send' }
    result: $withSum(body)
    output: { ref: Invoice }

  getPayment:
    label: { en: Read a payment, ru: Получить платёж }
    input: { payment: *payment }
    request: { url: '/payment_intents/{{ input.payment }}' }
    result: $withSum(body)
    output: { ref: Payment }

  refundPayment:
    label: { en: Refund a payment, ru: Вернуть платёж }
    input:
      payment: *payment
      # A choice of its own, so that an amount that is missing by mistake does not refund everything.
      extent:
        default: all
        label: { en: How much, ru: Сколько вернуть }
        options:
          all: { en: All of it, ru: Всю сумму }
          part: { en: A part, ru: Часть }
      amount: { type: number, required: true, label: { en: Amount, ru: Сумма }, showIf: { field: extent, is: [part] } }
      reason:
        label: { en: Reason, ru: Причина }
        options:
          requested_by_customer: { en: The customer asked for it, ru: По просьбе клиента }
          duplicate: { en: Paid twice, ru: Повторная оплата }
          fraudulent: { en: Fraud, ru: Мошенничество }
    requests:
      - { key: payment, when: $exists(input.amount), url: '/payment_intents/{{ input.payment }}' }
      - key: refund
        method: POST
        url: /refunds
        form:
          payment_intent: '{{ input.payment }}'
          amount: '{{ $exists(input.amount) ? input.amount * $unitsIn(requests.payment.body.currency) }}'
          reason: '{{ input.reason }}'
    result: $withSum(body)
    output: { ref: Refund }

  cancelSubscription:
    label: { en: Cancel a subscription, ru: Отменить подписку }
    input:
      subscription:
        { required: true, label: { en: Subscription ID, ru: Идентификатор подписки }, extract: '/(sub_\w+)' }
      when:
        default: periodEnd
        label: { en: When, ru: Когда }
        options:
          periodEnd: { en: At the end of the paid period, ru: В конце оплаченного периода }
          now: { en: At once, ru: Сразу }
    requests:
      - { key: now, when: input.when = "now", method: DELETE, url: '/subscriptions/{{ input.subscription }}' }
      - key: later
        when: input.when != "now"
        method: POST
        url: /subscriptions/{{ input.subscription }}
        form: { cancel_at_period_end: true }
    output: { ref: Subscription }

events:
  payment:
    label: { en: A payment succeeds or fails, ru: Платёж прошёл или отклонён }
    input:
      types:
        <<: *types
        default: [payment_intent.succeeded]
        options:
          payment_intent.succeeded: { en: It succeeds, ru: Платёж прошёл }
          payment_intent.payment_failed: { en: It fails, ru: Платёж отклонён }
    output: { ref: [Payment, Event] }
    <<: *event

  checkoutPaid:
    label: { en: A checkout or a payment link is paid, ru: Оплачен заказ в Checkout или по ссылке }
    input:
      types:
        <<: *types
        advanced: true
        default: [checkout.session.completed, checkout.session.async_payment_succeeded]
        options:
          checkout.session.completed: { en: It is paid at once, ru: Оплачен сразу }
          checkout.session.async_payment_succeeded: { en: A slow payment arrives, ru: Поступил отложенный платёж }
    output: { ref: [Checkout, Event] }
    # A checkout by bank debit is completed days before its money arrives.
    filter: item.payment_status != "unpaid"
    <<: *event

  invoice:
    label: { en: An invoice is issued or paid, ru: Счёт выставлен или оплачен }
    input:
      types:
        <<: *types
        default: [invoice.paid]
        options:
          invoice.paid: { en: It is paid, ru: Счёт оплачен }
          invoice.payment_failed: { en: Its payment fails, ru: Оплата не прошла }
          invoice.finalized: { en: It is issued, ru: Счёт выставлен }
    output: { ref: [Invoice, Event] }
    <<: *event

  subscription:
    label: { en: 'A subscription begins, changes or ends', ru: 'Подписка началась, изменилась или закончилась' }
    input:
      types:
        <<: *types
        default: [customer.subscription.created]
        options:
          customer.subscription.created: { en: It is created, ru: Подписка создана }
          customer.subscription.updated: { en: It changes, ru: Подписка изменена }
          customer.subscription.trial_will_end: { en: Its trial is about to end, ru: Заканчивается пробный период }
          customer.subscription.deleted: { en: It ends, ru: Подписка закончилась }
    output: { ref: [Subscription, Event] }
    <<: *event

  customer:
    label: { en: A customer is created or changed, ru: Клиент создан или изменён }
    input:
      types:
        <<: *types
        default: [customer.created]
        options:
          customer.created: { en: One is created, ru: Клиент создан }
          customer.updated: { en: One is changed, ru: Клиент изменён }
    output: { ref: [Customer, Event] }
    <<: *event

  refund:
    label: { en: A refund is made or fails, ru: Возврат оформлен или не прошёл }
    input:
      types:
        <<: *types
        default: [refund.created]
        options:
          refund.created: { en: It is made, ru: Возврат оформлен }
          refund.failed: { en: It fails, ru: Возврат не прошёл }
    output: { ref: [Refund, Event] }
    <<: *event
