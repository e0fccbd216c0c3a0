import type { Pool, PoolClient, QueryConfig } from 'pg';
import { camelCase } from './naming.js';

/** Runs a statement, and gives its rows with camelCase names. */
export async function rowsOf<Row>(client: Pool | PoolClient, { name, text, values }: QueryConfig): Promise<Row[]> {
  const { fields, rows } = await client.query<unknown[]>({ name, text, values, rowMode: 'array' });
  const names = fields.map((field) => camelCase(field.name));
  return rows.map((cells) => {
    const row: Record<string, unknown> = {};
    names.forEach((column, at) => (row[column] = cells[at]));
    return row as Row;
  });
}
