import { existsSync } from 'node:fs';
import { FirstAdmin } from './accounts/first-admin.js';
import { Settings } from './platform/config/settings.js';
import { StartupError } from './platform/config/startup-error.js';
import { Mailer } from './platform/mail/mailer.js';
import { startService } from './service.js';

const say = (line: string): void => console.error(line);

async function serve(): Promise<void> {
  if (existsSync('.env')) process.loadEnvFile();
  const settings = new Settings(process.env);
  // The listeners stay, since npm passes a Ctrl-C on and it arrives twice.
  const asked = new Promise((resolve) => ['SIGINT', 'SIGTERM'].forEach((signal) => process.on(signal, resolve)));
  const service = await startService(settings, { say });

  const { keyFile } = service.app.get(FirstAdmin);
  say(`Sheaf is listening at ${settings.publicUrl} (the API is described at ${settings.publicUrl}/docs)`);
  if (existsSync(keyFile)) say(`The first admin's API key is in ${keyFile}`);
  if (!settings.env.SMTP_URL) say(`SMTP_URL is not set, so e-mails are written to ${service.app.get(Mailer).folder}`);

  await asked;
  say('Finishing the requests in flight…');
  await service.stop();
}

try {
  await serve();
} catch (error) {
  if (!(error instanceof StartupError)) throw error;
  say(`Sheaf cannot start.\n${error.message}`);
  process.exitCode = 1;
}
