import jsonata from 'jsonata';
import { LIBRARY } from './library.js';
import { describe, Problem, shorten } from './problem.js';
import { compileRegex } from './regex.js';
import { allNodes, type Node } from './syntax.js';
import { soleSource, splitTemplate } from './template.js';

export interface Parsed {
  source: string;
  expression: jsonata.Expression;
  root: Node;
  nodes: Node[];
}

/** Parses a bare expression, or one wrapped in `{{ }}`, and throws a `Problem` if it can never work. */
export function parse(written: string, options?: jsonata.JsonataOptions): Parsed {
  const text = written.trim();
  const source = (text.startsWith('{{') ? soleSource(splitTemplate(text)) : undefined) ?? text;
  if (!source) throw new Problem('the expression is empty');
  let expression: jsonata.Expression;
  try {
    expression = jsonata(source, options);
  } catch (error) {
    const hint = source.includes('{{') ? '; write one expression with no {{ }} inside it, and join text with &' : '';
    throw new Problem(`syntax error in "${shorten(source, 60)}": ${describe(error)}${hint}`);
  }
  const root = expression.ast() as Node;
  const nodes = allNodes(root);
  checkNames(nodes);
  for (const node of nodes) {
    if (node.value instanceof RegExp) compileRegex(node.value);
    checkHeaderName(node, source);
  }
  return { source, expression, root, nodes };
}

function namesBoundBy(node: Node): unknown[] {
  if (node.type === 'bind') return [node.lhs?.value];
  if (node.type === 'lambda') return (node.arguments ?? []).map((parameter) => parameter.value);
  return node.type === 'index' ? [node.value] : [node.focus, node.index];
}

function checkNames(nodes: Node[]): void {
  const bound = new Set(['', '$', ...nodes.flatMap(namesBoundBy)]);
  const called = new Set(nodes.map((node) => (node.type === 'apply' ? node.rhs : node.procedure)));
  for (const node of nodes) {
    const [field, ...more] = called.has(node) ? (node.steps ?? []) : [];
    if (field && more.length === 0 && LIBRARY.has(field.value as string)) {
      throw new Problem(`a function's name starts with $: write $${field.value as string}(…)`);
    }
    const name = node.value as string;
    if (node.type !== 'variable' || bound.has(name) || LIBRARY.has(name)) continue;
    const meant = [...LIBRARY.keys()].find((known) => known.toLowerCase() === name.toLowerCase());
    if (meant) throw new Problem(`unknown function $${name}; write $${meant}`);
    if (called.has(node)) throw new Problem(`unknown function $${name}`);
    throw new Problem(`unknown variable $${name}; data is read without a $, as in trigger.body`);
  }
}

/** `headers.x-id` is a subtraction of missing values, which would quietly give nothing. */
function checkHeaderName({ type, value, lhs, position = 0 }: Node, source: string): void {
  if (type !== 'binary' || value !== '-' || lhs?.steps?.at(-2)?.value !== 'headers') return;
  if (/^\w-\w$/.test(source.slice(position - 2, position + 1))) {
    throw new Problem('a name with a dash needs backquotes, as in headers.`content-type`');
  }
}
