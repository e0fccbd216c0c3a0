/** `SELECT DISTINCT` that hops through an index, so that its cost follows the values and not the rows. */
export function distinctValues(column: string, table: string, where: string): string {
  const next = (after: string): string => `SELECT ${column} FROM ${table} WHERE ${where} ${after} ORDER BY 1 LIMIT 1`;
  return `
    WITH RECURSIVE hop (value) AS (
      (${next('')}) UNION ALL SELECT (${next(`AND ${column} > hop.value`)}) FROM hop WHERE value IS NOT NULL
    ) SELECT value FROM hop WHERE value IS NOT NULL`;
}
