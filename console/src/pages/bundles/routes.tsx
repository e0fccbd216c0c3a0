import type { RouteObject } from 'react-router';

export const bundleRoutes: RouteObject[] = [];
