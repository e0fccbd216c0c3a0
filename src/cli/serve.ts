import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { FirstAdmin } from '../accounts/first-admin.js';
import { environmentSchema, type Settings } from '../platform/config/settings.js';
import { persistently } from '../platform/database/transient.js';
import { Mailer } from '../platform/mail/mailer.js';
import { letYoungSpaceGrow, tuneGarbageCollector } from '../platform/memory/heap.js';
import { startService, type Service } from '../service.js';
import { say, UsageError, type Options } from './command.js';
import { readSettings } from './database.js';

function settingsFor({ role }: Options): Settings {
  if (role === undefined) return readSettings();
  const { data: ROLE, error } = environmentSchema.shape.ROLE.safeParse(role);
  if (error) throw new UsageError(`--role: ${error.issues[0]?.message}`);
  return readSettings({ ROLE });
}

async function announce({ app }: Service, { env, publicUrl, listeningUrl, adminKeyFile }: Settings): Promise<void> {
  const link = env.ROLE === 'worker' ? null : await app.get(FirstAdmin).passwordLink();
  if (env.ROLE === 'worker') say(`Sheaf is listening at ${listeningUrl} (a worker: only /healthz and /metrics)`);
  else say(`Sheaf is listening at ${publicUrl} (the API is described at ${publicUrl}/docs)`);
  if (link) say(`Set the password of ${link.email} with this one-time link: ${link.url}`);
  if (existsSync(adminKeyFile)) say(`The first admin's API key is in ${adminKeyFile}`);
  if (env.ROLE === 'api') say('This process has the role api, so executions wait for a worker');
  else if (!env.SMTP_URL) say(`SMTP_URL is not set, so e-mails are written to ${app.get(Mailer).folder}`);
}

export async function run(options: Options): Promise<void> {
  const settings = settingsFor(options);
  tuneGarbageCollector();
  const stopping = new AbortController();
  // The listeners stay, since npm passes a Ctrl-C on and it arrives twice.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stopping.abort());
  const asked = once(stopping.signal, 'abort');
  const service = await startService(settings, { say });
  letYoungSpaceGrow(true);
  try {
    // Sheaf is serving by now, so an outage must not end it.
    await persistently(
      () => announce(service, settings),
      () => !stopping.signal.aborted,
    );
    await asked;
    say('Finishing the requests in flight…');
  } finally {
    await service.stop();
  }
}
