import { MIMEType } from 'node:util';

const TEXT_TYPE = /^text\/|[/+-](?:(?:nd)?json[l\d.-]*|xml|yaml|csv|javascript|graphql|jwt|urlencoded)$/;

/** A missing or malformed type declares nothing, and the body counts as text. */
export function mediaType(header: string | undefined): MIMEType {
  try {
    return new MIMEType(header ?? '');
  } catch {
    return new MIMEType('text/plain');
  }
}

export function isText({ essence }: MIMEType): boolean {
  return TEXT_TYPE.test(essence);
}
