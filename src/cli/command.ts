export interface Option {
  /** What the help shows for its value. Without one, the option is a switch. */
  value?: string;
  summary: string;
}

export type Options = Record<string, string | boolean | undefined>;

export interface Command {
  summary: string;
  options: Record<string, Option>;
  /** Loads the command's code only when it runs, so that no command pays for another's imports. */
  load(): Promise<{ run(options: Options): Promise<void> }>;
}

/** The command line is wrong. */
export class UsageError extends Error {}

/** Speaks to the operator. Standard output is kept for results and the log. */
export const say = (line: string): void => console.error(line);
