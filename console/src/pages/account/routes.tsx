import type { RouteObject } from 'react-router';

export const accountRoutes: RouteObject[] = [
  { path: 'notifications', lazy: async () => ({ Component: (await import('./NotificationsPage')).NotificationsPage }) },
  { path: 'profile', lazy: async () => ({ Component: (await import('./ProfilePage')).ProfilePage }) },
  { path: 'users', lazy: async () => ({ Component: (await import('./UsersPage')).UsersPage }) },
];
