import { MIMEType } from 'node:util';
import { LRUCache } from 'lru-cache';

const TEXT_TYPE = /^text\/|[/+-](?:(?:nd)?json[l\d.-]*|xml|yaml|csv|javascript|graphql|jwt|urlencoded)$/;
const JSON_TYPE = /[/+](?:x-)?json$|\/x-amz-json-/;
const JSON_LINES_TYPE = /[/+](?:x-)?(?:ndjson|ldjson|jsonl|json-?lines)$/;
const XML_TYPE = /[/+]xml$/;

export type BodyFormat = 'json' | 'ndjson' | 'xml' | 'form' | 'multipart' | 'text' | 'file' | 'feed';

/** Nearly all bodies have one of a few types. */
const parsed = new LRUCache<string, MIMEType>({
  max: 200,
  maxEntrySize: 200,
  sizeCalculation: (_type, header) => header.length + 1,
  memoMethod: parse,
});

/** A missing or malformed type declares nothing, and the body counts as text. The result is shared: do not change it. */
export const mediaType = (header = ''): MIMEType => parsed.memo(header);

function parse(header: string): MIMEType {
  try {
    return new MIMEType(header);
  } catch {
    return new MIMEType('text/plain');
  }
}

export function isText({ essence }: MIMEType): boolean {
  return TEXT_TYPE.test(essence);
}

export function formatOf(media: MIMEType): BodyFormat {
  const type = media.essence;
  if (JSON_TYPE.test(type)) return 'json';
  if (JSON_LINES_TYPE.test(type)) return 'ndjson';
  if (XML_TYPE.test(type)) return 'xml';
  if (type === 'application/x-www-form-urlencoded') return 'form';
  if (type === 'multipart/form-data') return 'multipart';
  return isText(media) ? 'text' : 'file';
}
