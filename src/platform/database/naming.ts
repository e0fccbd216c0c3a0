import { DefaultNamingStrategy, type Table } from 'typeorm';

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const nameOf = (table: Table | string): string => (typeof table === 'string' ? table : table.name);

const camelCaseNames = new Map<string, string>();

/** It is asked for every column of every result, and the statements have only so many names. */
export function camelCase(columnName: string): string {
  let name = camelCaseNames.get(columnName);
  if (name === undefined) {
    name = columnName.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    camelCaseNames.set(columnName, name);
  }
  return name;
}

export class SnakeCaseNaming extends DefaultNamingStrategy {
  override columnName(property: string, customName: string | undefined): string {
    return customName ?? snakeCase(property);
  }

  override primaryKeyName(table: Table | string): string {
    return `${nameOf(table)}_pkey`;
  }

  override foreignKeyName(table: Table | string, columns: string[]): string {
    return `${nameOf(table)}_${columns.join('_')}_fkey`;
  }
}
