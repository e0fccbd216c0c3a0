import { Reflector } from '@nestjs/core';

/** Marks a route that needs no key. */
export const Public = Reflector.createDecorator<void, true>({ transform: () => true });
