import type { RouteObject } from 'react-router';

export const connectionRoutes: RouteObject[] = [
  { path: 'connections', lazy: async () => ({ Component: (await import('./ConnectionsPage')).ConnectionsPage }) },
  { path: 'connections/:id', lazy: async () => ({ Component: (await import('./ConnectionPage')).ConnectionPage }) },
];
