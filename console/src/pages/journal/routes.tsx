import type { RouteObject } from 'react-router';

export const journalRoutes: RouteObject[] = [];
