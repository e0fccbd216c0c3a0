export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export const ERROR_NAMES = {
  partner: 'Service error',
  timeout: 'Timeout',
  connection: 'No connection',
  config: 'Settings error',
} as const;

export const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];
