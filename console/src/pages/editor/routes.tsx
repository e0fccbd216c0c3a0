import type { RouteObject } from 'react-router';

const lazy = { Component: async () => (await import('./EditorPage')).EditorPage };

export const editorRoutes: RouteObject[] = [
  { path: '/bundles/new', lazy },
  { path: '/bundles/:id/edit', lazy },
];
