import { SaxesParser } from 'saxes';
import { setField, type Json, type JsonObject } from '../json/json.js';
import { defineMessages } from '../messages/messages.js';
import { BodyError } from './body-error.js';
import { decodeText } from './charset.js';
import { tooDeep, tooManyFields, type BodyLimits } from './limits.js';

const messages = defineMessages('xml', {
  malformed: {
    en: 'The body is not well-formed XML at line {line}, column {column}: {words}',
    ru: 'Тело — некорректный XML, строка {line}, столбец {column}: {words}',
  },
});

interface OpenElement {
  fields?: JsonObject;
  text: string;
  hasChildren: boolean;
}

/** Entities that a DOCTYPE declares are never expanded or fetched: using one is an error. */
export function readXml(bytes: Buffer, charset: string | undefined, limits: BodyLimits): Json {
  const text = decodeText(bytes, charset || declaredEncoding(bytes)).trimStart();
  if (text === '') return null;

  const parser = new SaxesParser();
  const ancestors: OpenElement[] = [];
  let current: OpenElement = { text: '', hasChildren: false };

  let fieldCount = 0;
  const countField = (): void => {
    if (++fieldCount > limits.maxFields) throw tooManyFields(limits);
  };

  parser.on('attribute', countField);
  parser.on('opentag', ({ attributes }) => {
    countField();
    if (ancestors.push(current) > limits.maxDepth) throw tooDeep(limits);
    current = { text: '', hasChildren: false };
    for (const [name, value] of Object.entries(attributes)) (current.fields ??= {})[`@${name}`] = value;
  });
  parser.on('text', (chunk) => (current.text += chunk));
  parser.on('cdata', (chunk) => (current.text += chunk));
  parser.on('closetag', ({ name }) => {
    const value = toValue(current);
    current = ancestors.pop() ?? current;
    addChild(current, name, value);
  });
  const malformed = (words = ''): BodyError =>
    new BodyError('unreadable', messages.malformed({ line: parser.line, column: parser.column, words }));
  parser.on('error', ({ message }) => {
    // Messages read "line:column: problem: detail", and the detail quotes the body.
    throw malformed(message.split(': ')[1]?.replace(/\.$/, ''));
  });
  try {
    parser.write(text).close();
  } catch (error) {
    // The parser's patterns overflow the stack on a character's or a version's number of millions of digits.
    throw error instanceof RangeError ? malformed('number too long') : error;
  }
  return current.fields ?? null;
}

export function declaredEncoding(bytes: Buffer): string | undefined {
  return /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)/.exec(bytes.toString('latin1', 0, 256))?.[1];
}

function toValue({ fields, text, hasChildren }: OpenElement): Json {
  if (!fields) return text;
  const isIndentation = hasChildren && !/[^ \t\r\n]/.test(text);
  if (text !== '' && !isIndentation) fields['#text'] = text;
  return fields;
}

function addChild(parent: OpenElement, name: string, value: Json): void {
  parent.hasChildren = true;
  const fields = (parent.fields ??= {});
  const earlier = Object.hasOwn(fields, name) ? fields[name] : undefined;
  if (Array.isArray(earlier)) earlier.push(value);
  else setField(fields, name, earlier === undefined ? value : [earlier, value]);
}
