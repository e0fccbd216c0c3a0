# Ready bundles over the built-in apps, in the order in which they are offered. docs/templates.md has the format.

anchors:
  - &tildaLead { type: app, app: tilda, event: newLead }
  - &findContact { key: contact, type: action, action: findOrCreateContact }
  - &telegram { key: tell, type: action, app: telegram, action: sendMessage }
  - &slack { key: tell, type: action, app: slack, action: sendMessage }
  - &sheets { type: action, app: googlesheets }
  - &ordersSheet { en: Orders, ru: Заказы }
  - &tellSales { en: Tell the sales team, ru: Сообщить отделу продаж }
  - &tellTeam { en: Tell the team, ru: Сообщить команде }
  - &leadName
    en: 'From the site: {{ $ifEmpty(trigger.body.name, "no name") }}'
    ru: 'Заявка с сайта: {{ $ifEmpty(trigger.body.name, "без имени") }}'
  - &leadText
    en: |-
      New lead: {{ $ifEmpty(trigger.body.name, "no name") }}
      Phone: {{ $ifEmpty(trigger.body.phone, "none") }}
      E-mail: {{ $ifEmpty(trigger.body.email, "none") }}
    ru: |-
      Новая заявка: {{ $ifEmpty(trigger.body.name, "без имени") }}
      Телефон: {{ $ifEmpty(trigger.body.phone, "нет") }}
      Почта: {{ $ifEmpty(trigger.body.email, "нет") }}

templates:
  - id: tilda-amocrm-telegram
    name: { en: Tilda leads to amoCRM and Telegram, ru: Заявки с Tilda в amoCRM и Telegram }
    description:
      en: When a form is sent, finds or creates the contact, opens a lead, and tells the sales chat.
      ru: По заявке из формы находит или создаёт контакт, открывает сделку и пишет в чат отдела продаж.
    ask: { lead: [pipeline], tell: [chat] }
    bundle:
      trigger: *tildaLead
      steps:
        - <<: *findContact
          app: amocrm
          input: &person
            email: '{{ trigger.body.email }}'
            phone: '{{ trigger.body.phone }}'
            name: '{{ trigger.body.name }}'
        - key: lead
          type: action
          app: amocrm
          action: createLead
          input: { contact: '{{ steps.contact.body.id }}', name: *leadName }
        - { <<: *telegram, title: *tellSales, input: { text: *leadText } }

  - id: tilda-bitrix24-telegram
    name: { en: Tilda leads to Bitrix24 and Telegram, ru: Заявки с Tilda в Битрикс24 и Telegram }
    description:
      en: When a form is sent, finds or creates the contact, opens a deal, and tells the sales chat.
      ru: По заявке из формы находит или создаёт контакт, открывает сделку и пишет в чат отдела продаж.
    ask: { deal: [pipeline], tell: [chat] }
    bundle:
      trigger: *tildaLead
      steps:
        - <<: *findContact
          app: bitrix24
          input: &personByFirstName
            email: '{{ trigger.body.email }}'
            phone: '{{ trigger.body.phone }}'
            firstName: '{{ trigger.body.name }}'
        - key: deal
          type: action
          app: bitrix24
          action: createDeal
          input: { contact: '{{ steps.contact.body.id }}', title: *leadName }
        - { <<: *telegram, title: *tellSales, input: { text: *leadText } }

  - id: form-hubspot-slack
    name: { en: Any site's form to HubSpot and Slack, ru: Форма любого сайта в HubSpot и Slack }
    description:
      en: Takes a form with the fields name, email and phone. Finds or creates the contact, opens a deal, and tells a channel.
      ru: Принимает форму с полями name, email и phone. Находит или создаёт контакт, открывает сделку и пишет в канал.
    ask: { deal: [pipeline, stage], tell: [channel] }
    bundle:
      trigger: { type: webhook }
      steps:
        - { <<: *findContact, app: hubspot, input: *personByFirstName }
        - key: deal
          type: action
          app: hubspot
          action: createDeal
          input: { contact: '{{ steps.contact.body.id }}', name: *leadName }
        - { <<: *slack, title: *tellSales, input: { text: *leadText } }

  - id: woocommerce-sheets
    name: { en: WooCommerce orders to a spreadsheet, ru: Заказы WooCommerce в таблицу }
    description:
      en: Adds a row for each new order to the sheet “Orders” in Google Sheets. It makes that sheet and its headings itself.
      ru: Записывает каждый новый заказ на лист «Заказы» в Google Таблицах. Лист и заголовки создаёт сам.
    ask: { sheet: [spreadsheet], row: [spreadsheet] }
    bundle:
      trigger: { type: app, app: woocommerce, event: newOrder }
      # Two first orders at once would both try to make the sheet.
      policy: { concurrency: 1 }
      steps:
        - &makeSheet
          <<: *sheets
          key: sheet
          action: addSheet
          input:
            title: *ordersSheet
            headings:
              en: [Order, Date, Name, Email, Phone, Products, Total]
              ru: [Заказ, Дата, Имя, Почта, Телефон, Товары, Сумма]
        - <<: *sheets
          key: row
          action: addRow
          input:
            sheet: *ordersSheet
            cells:
              en:
                Order: '{{ trigger.body.number }}'
                Date: '{{ $formatDate(trigger.body.date_created, "yyyy-MM-dd HH:mm") }}'
                Name: '{{ trigger.body.billing.first_name }} {{ trigger.body.billing.last_name }}'
                Email: '{{ trigger.body.billing.email }}'
                Phone: '{{ trigger.body.billing.phone }}'
                Products: '{{ $listToText(trigger.body.line_items.name) }}'
                Total: '{{ trigger.body.total }}'
              ru:
                Заказ: '{{ trigger.body.number }}'
                Дата: '{{ $formatDate(trigger.body.date_created, "dd.MM.yyyy HH:mm") }}'
                Имя: '{{ trigger.body.billing.first_name }} {{ trigger.body.billing.last_name }}'
                Почта: '{{ trigger.body.billing.email }}'
                Телефон: '{{ trigger.body.billing.phone }}'
                Товары: '{{ $listToText(trigger.body.line_items.name) }}'
                Сумма: '{{ trigger.body.total }}'

  - id: tilda-sheets-telegram
    name: { en: Tilda orders to a spreadsheet and Telegram, ru: Заказы с Tilda в таблицу и Telegram }
    description:
      en: Adds each order from the cart to the sheet “Orders” in Google Sheets, and tells a chat.
      ru: Записывает каждый заказ из корзины на лист «Заказы» в Google Таблицах и пишет в чат.
    ask: { sheet: [spreadsheet], row: [spreadsheet], tell: [chat] }
    bundle:
      trigger: { type: app, app: tilda, event: newOrder }
      policy: { concurrency: 1 }
      steps:
        - *makeSheet
        - <<: *sheets
          key: row
          action: addRow
          input:
            sheet: *ordersSheet
            cells:
              en:
                Order: '{{ trigger.body.orderId }}'
                Date: '{{ $formatDate($now(), "yyyy-MM-dd HH:mm") }}'
                Name: '{{ trigger.body.name }}'
                Email: '{{ trigger.body.email }}'
                Phone: '{{ trigger.body.phone }}'
                Products: '{{ $listToText(trigger.body.products.name) }}'
                Total: '{{ trigger.body.amount }}'
              ru:
                Заказ: '{{ trigger.body.orderId }}'
                Дата: '{{ $formatDate($now(), "dd.MM.yyyy HH:mm") }}'
                Имя: '{{ trigger.body.name }}'
                Почта: '{{ trigger.body.email }}'
                Телефон: '{{ trigger.body.phone }}'
                Товары: '{{ $listToText(trigger.body.products.name) }}'
                Сумма: '{{ trigger.body.amount }}'
        - <<: *telegram
          title: *tellTeam
          input:
            text:
              en: 'Order {{ trigger.body.orderId }} for {{ trigger.body.amount }}: {{ $listToText(trigger.body.products.name) }}'
              ru: 'Заказ {{ trigger.body.orderId }} на сумму {{ trigger.body.amount }}: {{ $listToText(trigger.body.products.name) }}'

  - id: stripe-slack
    name: { en: Stripe payments to Slack, ru: Платежи Stripe в Slack }
    description:
      en: When a checkout or a payment link is paid, posts who paid and how much to a channel.
      ru: Когда оплачен заказ или платёжная ссылка, пишет в канал, кто и сколько заплатил.
    ask: { tell: [channel] }
    bundle:
      trigger: { type: app, app: stripe, event: checkoutPaid }
      steps:
        - <<: *slack
          title: *tellTeam
          input:
            text:
              en: >-
                {{ $ifEmpty(trigger.body.customer_details.email, "A customer") }} has paid
                {{ $withDecimals(trigger.body.sum, 2) }} {{ $changeCase(trigger.body.currency, "upper") }}
              ru: >-
                Оплата от {{ $ifEmpty(trigger.body.customer_details.email, "покупателя") }}:
                {{ $withDecimals(trigger.body.sum, 2) }} {{ $changeCase(trigger.body.currency, "upper") }}

  - id: tilda-mailchimp
    name: { en: Tilda sign-ups to Mailchimp, ru: Подписки с Tilda в Mailchimp }
    description:
      en: Adds everyone who leaves an e-mail address to an audience. Mailchimp asks them to confirm first.
      ru: Добавляет в аудиторию всех, кто оставил почту. Mailchimp сначала попросит их подтвердить подписку.
    ask: { subscriber: [audience] }
    bundle:
      trigger: *tildaLead
      steps:
        - key: hasEmail
          type: filter
          title: { en: Only with an e-mail address, ru: Только если указана почта }
          when: $is(trigger.body.email, "not empty")
        - key: subscriber
          type: action
          app: mailchimp
          action: saveContact
          input: { email: '{{ trigger.body.email }}', status: pending, fields: { FNAME: '{{ trigger.body.name }}' } }

  - id: tilda-digest-telegram
    name: { en: A morning digest of leads, ru: Утренняя сводка заявок }
    description:
      en: Collects the day's leads from Tilda, and sends them to a Telegram chat in one message at 9:00.
      ru: Собирает заявки с Tilda за сутки и в 9:00 присылает их в чат Telegram одним сообщением.
    ask: { tell: [chat] }
    bundle:
      trigger: *tildaLead
      steps:
        - key: leads
          type: collect
          title: { en: Collect until morning, ru: Копить до утра }
          value: $listToText([trigger.body.name, trigger.body.phone, trigger.body.email])
          cron: 0 9 * * *
          # More might not fit into the 4,096 characters of a message.
          count: 40
        - <<: *telegram
          title: { en: Send the digest, ru: Отправить сводку }
          input:
            text:
              en: |-
                New leads: {{ $countItems(steps.leads.body) }}
                {{ $listToText(steps.leads.body, "\n") }}
              ru: |-
                Новых заявок: {{ $countItems(steps.leads.body) }}
                {{ $listToText(steps.leads.body, "\n") }}

  - id: twilio-pipedrive
    name: { en: Call back after a missed call, ru: Перезвонить после пропущенного звонка }
    description:
      en: When a call to your Twilio number is missed, finds or creates the caller in Pipedrive, and plans a call for today.
      ru: Если звонок на номер Twilio пропущен, находит или создаёт контакт в Pipedrive и планирует звонок на сегодня.
    ask: { trigger: [number], callBack: [owner] }
    bundle:
      trigger: { type: app, app: twilio, event: callEnded }
      policy: { orderBy: trigger.body.from }
      steps:
        - key: isMissed
          type: filter
          title: { en: Only missed calls, ru: Только пропущенные }
          when: $is(trigger.body.status, "not equal to", "completed")
        - { <<: *findContact, app: pipedrive, input: { phone: '{{ trigger.body.from }}' } }
        - key: callBack
          type: action
          app: pipedrive
          action: createActivity
          input:
            title: { en: 'Call {{ trigger.body.from }} back', ru: 'Перезвонить на {{ trigger.body.from }}' }
            due: '{{ $now() }}'
            contact: '{{ steps.contact.body.id }}'

  - id: amocrm-twilio
    name: { en: Text the client when a lead moves on, ru: SMS клиенту при смене этапа сделки }
    description:
      en: When an amoCRM lead reaches the stage that you choose, tells its contact by SMS that the work has begun.
      ru: Когда сделка в amoCRM переходит на выбранный этап, сообщает клиенту по SMS, что заказ взят в работу.
    ask: { trigger: [pipeline, stage], sms: [from] }
    bundle:
      trigger: { type: app, app: amocrm, event: leadStageChanged }
      steps:
        - { key: lead, type: action, app: amocrm, action: getLead, input: { id: '{{ trigger.body.id }}' } }
        - key: hasContact
          type: filter
          title: { en: Only with a contact, ru: Только если есть контакт }
          when: $is(steps.lead.body.contact_id, "not empty")
        - key: contact
          type: action
          app: amocrm
          action: getContact
          input: { id: '{{ steps.lead.body.contact_id }}' }
        - key: hasPhone
          type: filter
          title: { en: Only with a phone number, ru: Только если есть телефон }
          when: $is(steps.contact.body.phone, "not empty")
        - key: sms
          type: action
          app: twilio
          action: sendSms
          input:
            to: '{{ steps.contact.body.phone }}'
            text:
              en: We have begun work on your order no. {{ trigger.body.id }}.
              ru: Ваш заказ № {{ trigger.body.id }} взят в работу.

  - id: pipedrive-trello-slack
    name: { en: A won deal becomes a project, ru: Выигранная сделка становится проектом }
    description:
      en: When a deal is won in Pipedrive, creates a Trello card for the work, and shares the news in Slack.
      ru: Когда сделка в Pipedrive выиграна, создаёт карточку в Trello и делится новостью в Slack.
    ask: { card: [board, list], tell: [channel] }
    bundle:
      trigger: { type: app, app: pipedrive, event: dealClosed, input: { status: won } }
      steps:
        - key: card
          type: action
          app: trello
          action: createCard
          input:
            name: '{{ trigger.body.title }}'
            description:
              en: 'Sold for {{ $ifEmpty(trigger.body.value, "0") }} {{ trigger.body.currency }}'
              ru: 'Сумма сделки: {{ $ifEmpty(trigger.body.value, "0") }} {{ trigger.body.currency }}'
        - <<: *slack
          title: *tellTeam
          input:
            text:
              en: 'We have won “{{ trigger.body.title }}”. The work is here: {{ steps.card.body.shortUrl }}'
              ru: 'Сделка «{{ trigger.body.title }}» выиграна. Карточка проекта: {{ steps.card.body.shortUrl }}'

  - id: telegram-jira
    name: { en: Messages to a bot become Jira issues, ru: Сообщения боту становятся задачами в Jira }
    description:
      en: When a client writes to your Telegram bot, a model gives the request a title, and the client gets the issue's number.
      ru: Когда клиент пишет боту в Telegram, нейросеть придумывает заголовок задачи, а клиент получает её номер.
    ask: { title: [model], issue: [project, issueType] }
    bundle:
      trigger: { type: app, app: telegram, event: newMessage }
      steps:
        - key: isRequest
          type: filter
          title: { en: 'Only text, and no commands', ru: 'Только текст, без команд' }
          when: $is(trigger.body.text, "not empty") and $is(trigger.body.text, "not starting with", "/")
        - key: title
          type: action
          title: { en: Write a title, ru: Придумать заголовок }
          app: openai
          action: ask
          input:
            instructions:
              en: Write a title of at most ten words for this request to support. Answer with the title alone.
              ru: Придумай заголовок не длиннее десяти слов для этого обращения в поддержку. Ответь только заголовком.
            text: '{{ trigger.body.text }}'
        - key: issue
          type: action
          app: jira
          action: createIssue
          input:
            summary: '{{ steps.title.body.text }}'
            description: |-
              {{ trigger.body.text }}

              {{ trigger.body.from.first_name }}, Telegram ID {{ trigger.body.from.id }}
        - <<: *telegram
          title: { en: Answer the client, ru: Ответить клиенту }
          input:
            chat: '{{ trigger.body.chat.id }}'
            text:
              en: Thank you. Your request has the number {{ steps.issue.body.key }}.
              ru: Спасибо! Номер вашего обращения — {{ steps.issue.body.key }}.

  - id: jira-slack
    name: { en: Tell Slack when an issue is ready, ru: Сообщать в Slack о готовых задачах }
    description:
      en: When a Jira issue reaches the status that you choose, posts its title and its link to a channel.
      ru: Когда задача в Jira переходит в выбранный статус, присылает в канал её название и ссылку.
    ask: { trigger: [project, status], tell: [channel] }
    bundle:
      trigger: { type: app, app: jira, event: issueReachedStatus }
      steps:
        - <<: *slack
          title: *tellTeam
          input:
            text: |-
              {{ trigger.body.status }}: {{ trigger.body.summary }}
              {{ trigger.body.url }}

  - id: rss-telegram
    name: { en: A blog's posts to a Telegram channel, ru: Записи блога в Telegram-канал }
    description:
      en: Watches an RSS or Atom feed, and posts the title and the link of each new item.
      ru: Следит за лентой RSS или Atom и публикует заголовок и ссылку каждой новой записи.
    ask: { trigger: [url], tell: [chat] }
    bundle:
      trigger: { type: app, app: rss, event: newItem }
      steps:
        - <<: *telegram
          title: { en: Post to the channel, ru: Опубликовать в канале }
          input:
            text: |-
              {{ trigger.body.title }}
              {{ trigger.body.link }}
