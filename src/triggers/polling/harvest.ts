import { stringifyJson } from '../../platform/json/json.js';
import type { Item } from './item-finder.js';

const PART_ITEMS = 5000;
const PART_CHARACTERS = 8 * 1024 * 1024;
/** A circle of pages longer than this ends at the page limit; the seen ids still keep an item from running twice. */
const RECENT_IDS = 100_000;

/** What one poll holds in memory: the ids that it has met lately, and the unseen items that it has yet to commit. */
export class Harvest {
  private met = new Set<string>();
  private metEarlier = new Set<string>();
  private unseen: Item[] = [];
  private characters = 0;

  constructor(private readonly isNewestFirst: boolean) {}

  /** Gives the items that this poll had not met before. */
  meet(items: Item[]): Item[] {
    if (this.met.size > RECENT_IDS) [this.metEarlier, this.met] = [this.met, new Set()];
    return items.filter(({ hash }) => {
      const key = hash.toString('latin1');
      return !this.met.has(key) && !this.metEarlier.has(key) && this.met.add(key);
    });
  }

  keep(items: Item[]): void {
    for (const item of items) {
      this.unseen.push(item);
      this.characters += stringifyJson(item.body).length;
    }
  }

  isFull(room: number): boolean {
    return this.unseen.length >= Math.min(PART_ITEMS, room) || this.characters >= PART_CHARACTERS;
  }

  /** Hands over what was kept, oldest first. */
  take(): Item[] {
    const items = this.unseen;
    this.unseen = [];
    this.characters = 0;
    return this.isNewestFirst ? items.reverse() : items;
  }
}
