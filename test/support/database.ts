import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { inject } from 'vitest';

function urlOf(name) {
  const url = new URL(inject('templateUrl'));
  url.pathname = name;
  return url.href;
}

export async function queryOnce(url, text, values?) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A database of the test's own: migrated, or empty with the template `template0`. */
export async function createDatabase(template = 'sheaf') {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await queryOnce(urlOf('postgres'), `CREATE DATABASE ${name} TEMPLATE ${template}`);
  return { url: urlOf(name), drop: () => queryOnce(urlOf('postgres'), `DROP DATABASE ${name} WITH (FORCE)`) };
}
