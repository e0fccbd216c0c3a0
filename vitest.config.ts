import { defineConfig } from 'vitest/config';
import { findChromium } from './test/support/chromium.ts';

const hasBrowser = Boolean(findChromium());
if (!hasBrowser && process.env.CI) throw new Error("The console's tests need Chromium, on PATH or in CHROMIUM.");
if (!hasBrowser) console.error("Chromium is neither on PATH nor in CHROMIUM, so the console's tests are left out.");

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: hasBrowser ? [] : ['test/console/**'],
    globalSetup: ['test/support/global-setup.ts'],
    setupFiles: ['test/support/seed.ts'],
    testTimeout: 90_000,
    hookTimeout: 60_000,
    maxWorkers: 3,
  },
});
