/** A node of JSONata's syntax tree. The library's own type leaves out most of these fields. */
export interface Node {
  type: string;
  value?: unknown;
  /** The offset just after the node's token. */
  position?: number;
  steps?: Node[];
  stages?: Node[];
  predicate?: Node[];
  group?: { lhs: Node[][] };
  lhs?: Node;
  rhs?: Node;
  procedure?: Node;
  arguments?: Node[];
  expression?: Node;
  expressions?: Node[];
  condition?: Node;
  parts?: (string | { expression: Node })[];
  focus?: string;
  index?: string;
}

/** The nodes directly inside a field of a node, through lists and untyped wrappers. */
export function nodesIn(field: unknown): Node[] {
  if (typeof field !== 'object' || field === null) return [];
  return 'type' in field ? [field as Node] : Object.values(field).flatMap(nodesIn);
}

export function allNodes(root: Node): Node[] {
  const found = new Set([root]);
  for (const node of found) {
    for (const child of Object.values(node).flatMap(nodesIn)) found.add(child);
  }
  return [...found];
}

/** The names of a path such as `trigger.body.id`; null if the expression does anything more. */
export function plainPath(root: Node): string[] | null {
  const hasOnly = (node: Node, fields: string[]): boolean => Object.keys(node).every((key) => fields.includes(key));
  if (!root.steps || !hasOnly(root, ['type', 'steps'])) return null;
  const plain = root.steps.every((step) => step.type === 'name' && hasOnly(step, ['type', 'value', 'position']));
  return plain ? root.steps.map((step) => step.value as string) : null;
}

const FIELDS_WITH_OWN_CONTEXT = ['stages', 'predicate', 'group', 'terms', 'pattern', 'update', 'delete'];

/** The keys read as `steps.<key>` from the root of the data. */
export function stepKeysOf(node: Node, atRoot = true): string[] {
  if (!node.steps) {
    return Object.entries(node).flatMap(([name, field]) =>
      nodesIn(field).flatMap((child) => stepKeysOf(child, atRoot && !FIELDS_WITH_OWN_CONTEXT.includes(name))),
    );
  }
  const keys: string[] = [];
  let rooted = atRoot;
  for (const [index, step] of node.steps.entries()) {
    const next = node.steps[index + 1];
    if (rooted && step.type === 'name' && step.value === 'steps' && next?.type === 'name')
      keys.push(next.value as string);
    keys.push(...stepKeysOf(step, rooted));
    // `$$` returns to the root; `$` and `@$name` stay where they are.
    const variable = step.type === 'variable' ? step.value : undefined;
    rooted = variable === '$' || (rooted && (variable === '' || step.focus !== undefined));
  }
  return [...keys, ...nodesIn(node.group).flatMap((child) => stepKeysOf(child, false))];
}
