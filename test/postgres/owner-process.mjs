// Holds a private cluster as Sheaf does. Arguments: the compiled module, the data folder, a user id.
import process from 'node:process';
import pg from 'pg';

const [module, dataDir, uid] = process.argv.slice(2);
const { startPrivateCluster } = await import(module);
// Only now, since an ordinary user may not be able to read the checkout.
if (Number(uid) !== process.getuid()) {
  process.setgid(Number(uid));
  process.setuid(Number(uid));
}

const cluster = await startPrivateCluster(dataDir);
process.once('SIGINT', async () => {
  const client = new pg.Client(cluster.url);
  await client.connect();
  await client.query('CREATE TABLE last_request AS SELECT 1 n');
  await client.end();
  await cluster.stop();
});
process.stdout.write(cluster.url);
