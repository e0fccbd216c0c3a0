import type { Kind } from '../kind';
import { branch } from './kinds/branch';
import { delay } from './kinds/delay';
import { deliver } from './kinds/deliver';
import { email } from './kinds/email';
import { filter } from './kinds/filter';
import { forEach } from './kinds/for-each';
import { http } from './kinds/http';
import { transform } from './kinds/transform';

export const STEP_KINDS: Kind[] = [http, filter, transform, branch, forEach, delay, email, deliver];

export const kindOf = (step: { type: string }): Kind => STEP_KINDS.find(({ type }) => type === step.type) as Kind;
