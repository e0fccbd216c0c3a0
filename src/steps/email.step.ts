import { z } from 'zod';
import type { Field, Presentation } from '../catalog/field.js';
import { field } from '../catalog/fields.js';
import type { OutgoingMail, StepContext } from '../catalog/step-context.js';
import { defineStep } from '../catalog/step-kind.js';
import { connectionField, timeoutField } from '../connections/connection-fields.js';
import { readAddresses } from '../connections/smtp/addresses.js';
import { Expressions } from '../expressions/expressions.js';
import { inputMessages } from '../platform/api/issues.js';
import { FileStore } from '../platform/files/file-store.js';
import { defineMessages, type Message } from '../platform/messages/messages.js';
import { EmailBuilder, type EmailContent } from './email-builder.js';

const messages = defineMessages('email', {
  notAddresses: {
    en: 'must be e-mail addresses between commas, such as Ann <ann@example.com>',
    ru: 'нужны адреса почты через запятую, например Анна <ann@example.com>',
  },
});

const NOT_ADDRESSES = messages.notAddresses();
const fold = { en: 'Copies, sender and HTML', ru: 'Копии, отправитель и HTML' };

/** What is written out can be judged at once, and a template only when it is filled in. */
function addressProblem(templates: string | string[]): Message | null {
  const written = [templates].flat().filter((text) => !text.includes('{{'));
  return written.every((text) => readAddresses(text)) ? null : NOT_ADDRESSES;
}

function addressesField(how: Presentation): Field<string | string[]> {
  return field
    .template(how)
    .withSchema(z.union([z.string(), z.array(z.string()).max(100)]))
    .checked((value, name, check) => check.fail(name, addressProblem(value)));
}

function mailOf(
  step: EmailContent & { connectionId: string; timeoutMs: number },
  { scope }: StepContext,
  { expressions, files }: { expressions: Expressions; files: FileStore },
): OutgoingMail {
  const { connectionId, timeoutMs } = step;
  return {
    connectionId,
    timeoutMs,
    compose: (sender) => new EmailBuilder(expressions, files, scope).build(step, sender),
  };
}

export default defineStep({
  type: 'email',
  label: { en: 'Send an e-mail', ru: 'Отправить письмо' },
  description: { en: 'Through your own mail server (SMTP)', ru: 'Через ваш сервер электронной почты (SMTP)' },
  summary: { en: 'E-mail {to}', ru: 'Письмо для {to}' },
  icon: 'mail',
  rank: 70,
  returns: {
    messageId: { en: 'Message ID', ru: 'ID письма' },
  },
  fields: {
    connectionId: connectionField('smtp', { label: { en: 'Mail server', ru: 'Почтовый сервер' } }),
    to: addressesField({ label: { en: 'To', ru: 'Кому' }, placeholder: 'ann@example.com, bo@example.com' }),
    subject: field.template({ label: { en: 'Subject', ru: 'Тема' } }),
    text: field.template({ label: { en: 'Message', ru: 'Сообщение' }, rows: 4 }).optional(),
    attachments: field
      .template({
        label: { en: 'Attachments', ru: 'Вложения' },
        help: {
          en: 'Files or lists of files, with commas between them.',
          ru: 'Файлы или списки файлов через запятую.',
        },
      })
      .withSchema(z.union([z.string(), z.array(z.string()).max(100)]))
      .optional(),
    cc: addressesField({ label: { en: 'Cc', ru: 'Копия' }, fold }).optional(),
    bcc: addressesField({ label: { en: 'Bcc', ru: 'Скрытая копия' }, fold }).optional(),
    replyTo: addressesField({ label: { en: 'Reply to', ru: 'Адрес для ответа' }, fold }).optional(),
    from: field
      .template({
        label: { en: 'From', ru: 'От кого' },
        placeholder: { en: "The connection's sender", ru: 'Отправитель из подключения' },
        fold,
      })
      .checked((value, name, check) => check.fail(name, addressProblem(value)))
      .optional(),
    html: field
      .template({
        label: { en: 'Message in HTML', ru: 'Сообщение в HTML' },
        help: { en: 'Values put into it are escaped.', ru: 'Подставленные значения экранируются.' },
        rows: 4,
        fold,
      })
      .optional(),
    timeoutMs: timeoutField({ fold }),
  },
  initial: { key: 'mail' },
  needs: { expressions: Expressions, files: FileStore },
  effect: {
    on: 'outside',
    warning: { en: 'This really sends the e-mail.', ru: 'Письмо будет отправлено по-настоящему.' },
    preview: (step, context, services) => context.mail.preview(mailOf(step, context, services)),
    reuse: (step, { step: before, result }) =>
      Promise.resolve(step.connectionId === before.connectionId ? result : undefined),
  },

  check({ to }, check) {
    if (![to].flat().join('').trim()) check.fail('to', inputMessages.empty());
  },

  run: (step, context, services) => context.mail.send(mailOf(step, context, services)),
});
