import { isUtf8 } from 'node:buffer';
import { isStoredFile, withContent } from '../platform/files/file-value.js';
import { isJsonObject, MAX_BIGINT_DIGITS, stringifyJson } from '../platform/json/json.js';
import { defineMessages } from '../platform/messages/messages.js';
import { isDecimalText, readDecimal } from './decimals.js';
import { ExpressionError } from './expression-error.js';
import { loadContent } from './files.js';
import { calculate, castToText, compare, order, sortKey } from './operators.js';
import { toJson } from './result.js';
import type { Run } from './run.js';
import { isNumber, isTruthy } from './values.js';

const messages = defineMessages('function', {
  tooLongForNumber: {
    en: '$number cannot read a text of more than {most, number} characters',
    ru: '$number не читает текст длиннее {most, number} символов',
  },
  notNumbers: {
    en: '$sum, $average, $min and $max need a list of numbers or decimal texts',
    ru: 'для $sum, $average, $min и $max нужен список чисел или текстов с десятичными числами',
  },
  pictureTooLong: {
    en: 'a picture, and the text that it reads, is limited to {limit} characters',
    ru: 'шаблон даты и читаемый по нему текст не могут быть длиннее {limit, plural, one {# символа} other {# символов}}',
  },
  notText: {
    en: "$base64decode got bytes that are not UTF-8 text. Send a file as a request's file or multipart, or read one in another charset with $text(file, charset)",
    ru: 'байты для $base64decode — не текст в UTF-8. Файл отправляйте в file или multipart запроса, а текст в другой кодировке читайте через $text(file, charset)',
  },
  unsortable: {
    en: '$sort needs numbers or texts, or else a function that compares two items',
    ru: 'для $sort нужны числа, тексты или функция, которая сравнивает два элемента',
  },
});

/** Stands in for a built-in. `original` calls it, with the same arguments unless given others. */
export type Override = (run: Run, args: unknown[], original: (args?: unknown[]) => unknown) => unknown;

const LONGEST_PICTURE = 1000;
const LONG_LIST = 1000;
const LONG_TEXT = 100_000;

const lengthOf = (value: unknown): number => (typeof value === 'string' || Array.isArray(value) ? value.length : 0);

function numbersIn(list: unknown): (number | bigint)[] {
  const items = [list].flat().map(readDecimal);
  if (items.every(isNumber)) return items;
  throw new ExpressionError(messages.notNumbers());
}

/** Equal values give equal text, whatever the order of their fields. */
function fingerprint(run: Run, value: unknown): string {
  run.step();
  if (Array.isArray(value)) return `[${value.map((item) => fingerprint(run, item)).join()}]`;
  if (!isJsonObject(value)) return stringifyJson(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => JSON.stringify(key) + fingerprint(run, value[key])).join()}}`;
}

const ifPresent =
  (override: Override): Override =>
  (run, args, original) =>
    args[0] === undefined ? undefined : override(run, args, original);

const withShortPicture: Override = (_run, args, original) => {
  if (args.some((arg) => lengthOf(arg) > LONGEST_PICTURE)) {
    throw new ExpressionError(messages.pictureTooLong({ limit: LONGEST_PICTURE }));
  }
  return original();
};

const withTruthyTest: Override = (_run, [subject, test], original) => {
  if (typeof test !== 'function') return original();
  const judge = async (...args: unknown[]): Promise<boolean> => isTruthy(await Reflect.apply(test, undefined, args));
  return original([subject, Object.assign(judge, { arity: (test as { arity?: number }).arity })]);
};

const extreme = (sign: number): Override =>
  ifPresent((_run, [list]) => {
    const numbers = numbersIn(list);
    return numbers.reduce(
      (best, item) => (best !== undefined && compare(item, best) === sign ? item : best),
      numbers[0],
    );
  });

function sum(run: Run, numbers: (number | bigint)[]): unknown {
  return numbers.reduce<unknown>((total, item) => {
    run.step();
    return calculate('+', total, item);
  }, 0);
}

function sort(run: Run, items: unknown[]): unknown[] {
  if (items.length > 1 && !items.every((item) => isNumber(item) || typeof item === 'string')) {
    throw new ExpressionError(messages.unsortable());
  }
  const areNumbers = items.every(isNumber);
  const keyed = items.map((item) => {
    run.step();
    return { item, key: areNumbers ? item : sortKey(item) };
  });
  keyed.sort((left, right) => {
    run.step();
    return order(left.key, right.key);
  });
  return keyed.map(({ item }) => item);
}

/** Built-ins that by themselves would round a bigint, differ between runs, or hog the thread. */
export const OVERRIDES: Record<string, Override> = {
  string: ifPresent((run, [value, pretty]) => castToText(run, value, pretty === true)),
  boolean: ifPresent((_run, [value]) => isTruthy(value)),
  not: (_run, [value]) => !isTruthy(value),
  type: (_run, [value], original) => (typeof value === 'bigint' ? 'number' : original()),
  clone: (run, [value]) => toJson(value, run),
  number: (_run, [value], original) => {
    if (typeof value === 'bigint') return value;
    // JSONata's own pattern can overflow the engine's stack on such a text.
    if (typeof value === 'string' && value.length > MAX_BIGINT_DIGITS) {
      throw new ExpressionError(messages.tooLongForNumber({ most: MAX_BIGINT_DIGITS }));
    }
    return isDecimalText(value) ? readDecimal(value) : original();
  },
  // JSONata's own pattern for a run of white space can overflow the engine's stack.
  trim: ifPresent((_run, [text], original) => original([(text as string).replace(/[ \t\n\r][ \t\n\r]*/g, ' ')])),
  sum: ifPresent((run, [list]) => sum(run, numbersIn(list))),
  average: ifPresent((run, [list]) => {
    const numbers = numbersIn(list);
    return numbers.length > 0 ? calculate('/', sum(run, numbers), numbers.length) : undefined;
  }),
  // A binary fraction would make the square of 1.1 read 1.2100000000000002.
  power: ifPresent((_run, _args, original) => {
    const result = original() as number;
    return Number.isInteger(result) ? result : Number(result.toPrecision(15));
  }),
  max: extreme(1),
  min: extreme(-1),
  filter: withTruthyTest,
  single: withTruthyTest,
  sift: withTruthyTest,

  random: (run) => run.random(),
  shuffle: ifPresent((run, [list]) => {
    const items = [list].flat();
    for (let last = items.length - 1; last > 0; last--) {
      const other = Math.floor(run.random() * (last + 1));
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }),
  // JSONata's own are for Latin-1 and garble other text.
  base64encode: ifPresent((_run, [text]) => Buffer.from(text as string).toString('base64')),
  base64decode: ifPresent((_run, [text]) => {
    const bytes = Buffer.from(text as string, 'base64');
    if (!isUtf8(bytes)) throw new ExpressionError(messages.notText());
    return bytes.toString();
  }),

  keys: (_run, [value], original) => (isStoredFile(value) ? Object.keys(withContent(value, '')) : original()),
  lookup: async (run, [value, key], original) => {
    if (key === 'content') await loadContent(value, run);
    return original();
  },

  sort: ifPresent((run, [list, comparator], original) => (comparator ? original() : sort(run, [list].flat()))),
  split: ifPresent((_run, [text, separator, limit], original) =>
    separator === '\n' ? original([(text as string).replaceAll('\r\n', '\n'), separator, limit]) : original(),
  ),
  distinct: (run, [list], original) => {
    if (!Array.isArray(list) || list.length < 2) return original();
    run.weigh(list);
    const seen = new Set<string>();
    const unique: unknown[] = list.filter((item) => seen.size < seen.add(fingerprint(run, item)).size);
    return 'sequence' in list ? Object.assign(unique, { sequence: true }) : unique;
  },
  pad: (run, [, width], original) => {
    run.checkSize(Math.abs(Number(width)));
    return original();
  },
  join: (run, [list, separator], original) => {
    run.checkSize(run.weigh(list) + lengthOf(list) * lengthOf(separator));
    return original();
  },
  spread: (run, [value], original) => (run.weigh(value) > LONG_LIST ? run.interruptible(original) : original()),
  replace: (run, [text, pattern], original) =>
    typeof pattern === 'string' && lengthOf(text) > LONG_TEXT ? run.interruptible(original) : original(),
  formatNumber: withShortPicture,
  formatInteger: withShortPicture,
  parseInteger: withShortPicture,
};
