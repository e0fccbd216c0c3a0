import { singleSpaced } from '../expressions/text.js';
import { MASK } from '../platform/secrets/embedded.js';
import { shorten } from '../platform/shorten.js';

export interface EventField {
  name: string;
  value: string;
}

interface Leaf extends EventField {
  /** How many keys lead from the event's top down to it. Lists add none. */
  depth: number;
}

const MOST_FIELDS = 3;
const LONGEST_VALUE = 80;

/** A string's closing quote, or a number's next character, proves that the cut has not gone through it. */
const TOKEN = /("(?:[^"\\]|\\.)*")(:?)|([{[])|[}\]]|(-?\d[\d.eE+-]*|true|false)(?=[,}\]])|"/g;

/** What says whose event it is, the most telling first. Each gives at most one field. */
const TELLING_NAMES = [
  /^((full|display|customer|client|contact|company|user|first)?name|customer|client|contact|company|фио|имя|клиент)$/,
  /e?mail(address)?$|почта$/,
  /^(order|invoice|ticket|deal|lead)?(number|no|id)$|^номер/,
  /^(title|subject|summary|text|message|тема|название)$/,
  /(phone|tel|mobile)(number)?$|телефон$/,
  /^(event|type|eventtype|action|status)$/,
];

const unquoted = (text: string): string => (text.includes('\\') ? (JSON.parse(text) as string) : text.slice(1, -1));

/** The values in the start of an event's JSON, which may be cut anywhere. Its headers say nothing of the record. */
function leavesIn(start: string): Leaf[] {
  const leaves: Leaf[] = [];
  const path: string[] = [];
  /** The length of the path at each object and list that is open. */
  const open: number[] = [];
  for (const { 0: token, 1: text, 2: colon, 3: opening, 4: plain } of start.matchAll(TOKEN)) {
    if (token === '"') break;
    if (opening) open.push(path.length);
    else if (colon) path.splice(open.at(-1) ?? 0, Infinity, unquoted(text as string));
    else if (text === undefined && plain === undefined) path.length = open.pop() ?? 0;
    else if (path[0] === 'body' || path[0] === 'query') {
      const value = plain ?? unquoted(text as string);
      const name = path.length > 1 ? (path.at(-1) as string) : '';
      if (value.trim() !== '' && !value.includes(MASK)) leaves.push({ depth: path.length, name, value });
    }
  }
  return leaves;
}

/** A few fields by which a person can tell an event from the others. */
export function tellingFields(eventStart: string): EventField[] {
  const leaves = leavesIn(eventStart).sort((a, b) => a.depth - b.depth);
  const bareNames = leaves.map(({ name }) => name.toLowerCase().replace(/[\s_-]/g, ''));
  const telling = TELLING_NAMES.flatMap((pattern) => leaves[bareNames.findIndex((name) => pattern.test(name))] ?? []);
  const chosen = new Map<string, string>();
  for (const { name, value } of [...telling, ...leaves]) {
    if (chosen.size < MOST_FIELDS && !chosen.has(name)) chosen.set(name, value);
  }
  return [...chosen].map(([name, value]) => ({
    name: shorten(name, LONGEST_VALUE),
    value: shorten(singleSpaced(value).trim(), LONGEST_VALUE),
  }));
}
