import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const sheaf = `http://127.0.0.1:${process.env.PORT ?? 3000}`;

export default defineConfig({
  plugins: [react()],
  // Inlined fonts would need data: in the Content-Security-Policy.
  build: { outDir: '../dist/console', emptyOutDir: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  server: { proxy: { '/api/': sheaf, '/auth/': sheaf } },
});
