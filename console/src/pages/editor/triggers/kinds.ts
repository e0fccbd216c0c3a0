import type { Kind } from '../kind';
import { poll } from './poll';
import { schedule } from './schedule';
import { webhook } from './webhook';

export const TRIGGER_KINDS: Kind[] = [webhook, poll, schedule];
