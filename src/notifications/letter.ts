import { DateTime } from 'luxon';
import { storableText } from '../platform/database/database.js';
import { escapeHtml } from '../platform/mail/html.js';

/** An e-mail's content. Every string is plain text; only `renderLetter` makes markup. */
export interface Letter {
  subject: string;
  heading: string;
  intro: string;
  sections: Section[];
  footer: string;
}

export interface Section {
  title: string;
  facts: [label: string, value: string][];
  /** Words of a partner's, set apart from ours. */
  quote?: string;
  advice: string;
  link: { label: string; url: string };
}

/** Who reads the letter, and where its links lead. */
export interface Reader {
  timezone: string;
  publicUrl: string;
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export function localPeriod(from: Date, to: Date, zone: string): string {
  const [start, end] = [from, to].map((time) => DateTime.fromJSDate(time, { zone }).setLocale('en')) as [
    DateTime,
    DateTime,
  ];
  // Across a daylight-saving change, the bare times could seem to run backwards.
  const time = start.offset === end.offset ? 'HH:mm' : "HH:mm 'UTC'Z";
  const full = `d LLL yyyy, ${time}`;
  const isOneMinute = start.hasSame(end, 'minute') && start.offset === end.offset;
  const until = isOneMinute ? '' : ` to ${end.toFormat(start.hasSame(end, 'day') ? time : full)}`;
  return `${start.toFormat(full)}${until} (${zone})`;
}

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

function sectionText({ title, facts, quote, advice, link }: Section): string {
  const lines = [title, ...facts.map(([label, value]) => `${label}: ${value}`), quote && `> ${quote}`, advice];
  return [...lines.flatMap((line) => (line ? [oneLine(line)] : [])), `${link.label}: ${link.url}`].join('\n');
}

function sectionHtml({ title, facts, quote, advice, link }: Section): string {
  const rows = facts.map(
    ([label, value]) =>
      `<tr><td style="padding:2px 16px 2px 0;color:#5f6b7a;vertical-align:top;white-space:nowrap">${escapeHtml(label)}</td>` +
      `<td style="padding:2px 0">${escapeHtml(value)}</td></tr>`,
  );
  const quoteStyle = 'margin:10px 0 0;padding:8px 12px;background:#f4f5f7;border-radius:4px;font:13px/1.5 monospace';
  const buttonStyle =
    'display:inline-block;padding:8px 16px;background:#1f6f5c;color:#fff;border-radius:6px;text-decoration:none';
  return `<div style="margin-top:20px;padding-top:16px;border-top:1px solid #e3e6ea">
<h2 style="margin:0 0 8px;font-size:16px">${escapeHtml(title)}</h2>
<table role="presentation" style="border-collapse:collapse;font-size:14px">${rows.join('')}</table>
${quote ? `<p style="${quoteStyle}">${escapeHtml(quote)}</p>` : ''}
<p style="margin:12px 0">${escapeHtml(advice)}</p>
<a href="${escapeHtml(link.url)}" style="${buttonStyle}">${escapeHtml(link.label)}</a>
</div>`;
}

export function renderLetter({ subject, heading, intro, sections, footer }: Letter): {
  subject: string;
  text: string;
  html: string;
} {
  const text = [oneLine(heading), oneLine(intro), ...sections.map(sectionText), `-- \n${footer}`].join('\n\n');
  const html = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${escapeHtml(subject)}</title></head>
<body style="margin:0;padding:16px;background:#f4f5f7;color:#1c2430;font:14px/1.5 system-ui,sans-serif">
<div style="max-width:560px;margin:auto;padding:24px;background:#fff;border-radius:8px;overflow-wrap:anywhere">
<p style="margin:0;color:#1f6f5c;font-weight:600">Sheaf</p>
<h1 style="margin:4px 0 8px;font-size:20px">${escapeHtml(heading)}</h1>
<p style="margin:0">${escapeHtml(intro)}</p>
${sections.map(sectionHtml).join('\n')}
</div>
<p style="max-width:560px;margin:12px auto;color:#5f6b7a;font-size:12px">${escapeHtml(footer)}</p>
</body></html>`;
  return { subject: storableText(oneLine(subject)), text: storableText(text), html: storableText(html) };
}
