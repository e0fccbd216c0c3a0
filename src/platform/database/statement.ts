import { binaryArray, type SqlType, type SqlValues } from './binary-array.js';

/** A `:name` that is neither a `::type` cast nor inside quotes. */
const PARAMETER = /'[^']*'|::|:([a-z]\w*)/gi;

/** SQL whose parameters have names, for statements with too many to count. */
export class Statement<Parameters extends object> {
  /** With `$1`, `$2` and so on in place of the names. */
  readonly text: string;
  private readonly names: string[] = [];

  constructor(source: string) {
    this.text = source.replace(PARAMETER, (match, name: string | undefined) => {
      if (!name) return match;
      if (!this.names.includes(name)) this.names.push(name);
      return `$${this.names.indexOf(name) + 1}`;
    });
  }

  values(parameters: Parameters): unknown[] {
    return this.names.map((name) => {
      if (!(name in parameters)) throw new Error(`The statement's parameter :${name} has no value`);
      return parameters[name as keyof Parameters];
    });
  }
}

type Column<Row> = {
  [Type in SqlType]: [type: Type, valueOf: (row: Row) => SqlValues[Type] | null | undefined];
}[SqlType];

/** Many rows as the input of one statement. Each column travels as an array, so the text is the same for any number. */
export class InputRows<Row> {
  /** For a `FROM` clause. The rows also have a `place`, from 1. */
  readonly sql: string;
  private readonly columns: [parameter: string, column: Column<Row>][];

  constructor(alias: string, columns: Record<string, Column<Row>>) {
    this.columns = Object.entries(columns).map(([name, column]) => [`${alias}_${name}`, column]);
    const arrays = this.columns.map(([parameter, [type]]) => `:${parameter}::${type}[]`);
    this.sql = `unnest(${arrays.join(', ')}) WITH ORDINALITY AS ${alias} (${Object.keys(columns).join(', ')}, place)`;
  }

  parameters(rows: Row[]): Record<string, unknown> {
    const parameters: Record<string, unknown> = {};
    for (const [parameter, [type, valueOf]] of this.columns) {
      parameters[parameter] = binaryArray(
        type,
        rows.map((row) => valueOf(row)),
      );
    }
    return parameters;
  }
}
