import addressparser from 'nodemailer/lib/addressparser';
import type { Address } from '../../platform/mail/smtp-client.js';

const ADDRESS = /^[^\s\p{Cc}@<>()[\]\\,;:"]+@[^\s\p{Cc}@<>()[\]\\,;:"]+$/u;

export const oneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').trim();

/**
 * The addresses in a list as people type it, or null if anything in it is not one.
 * `fill` changes each name and address once the list is split.
 */
export function readAddresses(text: string, fill = (part: string): string => part): Address[] | null {
  if (/[\r\n]/.test(text.trim())) return null;
  const addresses: Address[] = [];
  for (const entry of addressparser(text)) {
    if (entry.group) return null;
    // What is not yet filled in has no @, and reads as a name.
    const [name, address] = entry.address
      ? [fill(entry.name), fill(entry.address).trim()]
      : ['', fill(entry.name).trim()];
    // Of two addresses with no comma between them, the parser takes one for a name.
    if (!ADDRESS.test(address) || (entry.name.includes('@') && !text.includes('<'))) return null;
    addresses.push({ name: oneLine(name), address });
  }
  return addresses;
}

export const showAddress = ({ name, address }: Address): string => (name ? `${name} <${address}>` : address);
