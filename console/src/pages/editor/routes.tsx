import type { RouteObject } from 'react-router';

export const editorRoutes: RouteObject[] = ['/bundles/new', '/bundles/:id/edit'].map((path) => ({
  path,
  lazy: async () => ({ Component: (await import('./EditorPage')).EditorPage }),
}));
