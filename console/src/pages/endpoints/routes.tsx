import type { RouteObject } from 'react-router';

export const endpointRoutes: RouteObject[] = [
  { path: 'endpoints', lazy: async () => ({ Component: (await import('./EndpointsPage')).EndpointsPage }) },
  { path: 'endpoints/:id', lazy: async () => ({ Component: (await import('./EndpointPage')).EndpointPage }) },
  { path: 'usage', lazy: async () => ({ Component: (await import('./UsagePage')).UsagePage }) },
];
