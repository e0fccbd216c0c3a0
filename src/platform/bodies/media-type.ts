import { MIMEType } from 'node:util';
import { BodyError } from './body-error.js';

const TEXT_TYPE = /^text\/|[/+-](?:(?:nd)?json[l\d.-]*|xml|yaml|csv|javascript|graphql|jwt|urlencoded)$/;

export function mediaType(header: string | undefined): MIMEType {
  try {
    return new MIMEType(header || 'text/plain');
  } catch {
    throw new BodyError('unreadable', 'The Content-Type is not of the form type/subtype; name=value');
  }
}

export function isText({ essence }: MIMEType): boolean {
  return TEXT_TYPE.test(essence);
}
