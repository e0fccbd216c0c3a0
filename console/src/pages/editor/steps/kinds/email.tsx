import { IconMail } from '@tabler/icons-react';
import { textOf } from '../../draft/values';
import { ConnectionChoice } from '../../fields/ConnectionChoice';
import { Fold } from '../../fields/Fold';
import { Template, Whole } from '../../fields/inputs';
import type { Kind } from '../../kind';

export const email: Kind = {
  type: 'email',
  label: 'Send an e-mail',
  Icon: IconMail,
  blank: { key: 'mail' },
  summary: ({ to }) => `E-mail ${[to].flat().map(textOf).join(', ') || '…'}`,
  effect: 'This really sends the e-mail.',
  Form: ({ part }) => (
    <>
      <ConnectionChoice name="connectionId" isMail />
      <Template name="to" label="To" placeholder="ann@example.com, bo@example.com" />
      <Template name="subject" label="Subject" isKept />
      <Template name="text" label="Message" minRows={4} />
      <Fold title="Copies, sender and HTML" inUse={Boolean(part.html)}>
        <Template name="cc" label="Cc" />
        <Template name="bcc" label="Bcc" />
        <Template name="replyTo" label="Reply to" />
        <Template name="from" label="From" placeholder="The connection's sender" />
        <Template name="html" label="Message in HTML" minRows={4} />
        <Whole name="timeoutMs" label="Timeout in milliseconds" placeholder="10000" />
      </Fold>
    </>
  ),
};
