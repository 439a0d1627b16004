import { InputError } from "../common/errors.ts";
import { printable } from "../common/text.ts";
import { infoOf } from "../common/text_file.ts";
import { type CommandLine, parseCommandLine } from "../programs/command_line.ts";
import { type SubmissionOptions, submissionsIn } from "../programs/submissions.ts";
import { MAX_ENTRANTS } from "./tournament.ts";

const MAX_NAME_LENGTH = 60;

export interface Entrant {
  readonly name: string;
  /** How it was given: a built-in player's name, or `exec:` and a command. */
  readonly source: string;
  /** Present for a program. */
  readonly command?: CommandLine;
}

export interface EntrantOptions extends SubmissionOptions {
  /** Throws an {@link InputError} unless this names a built-in player that can be used. */
  readonly checkBot: (text: string) => void;
}

/** Reads `[NAME=]P`, `[NAME=]exec:CMD` and folders, so that any problem shows before play. */
export function parseEntrants(texts: readonly string[], options: EntrantOptions): Entrant[] {
  const entrants = texts.flatMap((text) => parseEntrant(text, options));
  if (entrants.length < 2 || entrants.length > MAX_ENTRANTS) {
    throw new InputError(
      `A tournament needs 2 to ${MAX_ENTRANTS} entrants, not ${entrants.length}.`,
    );
  }
  const taken = new Set<string>();
  return entrants.map((entrant) => {
    const base = printable(entrant.name).slice(0, MAX_NAME_LENGTH);
    let name = base;
    for (let copy = 2; taken.has(name); copy++) name = `${base} (${copy})`;
    taken.add(name);
    return { ...entrant, name };
  });
}

function parseEntrant(text: string, options: EntrantOptions): Entrant[] {
  if (!/^ai$/i.test(text) && infoOf(text)?.isDirectory) return submissionsIn(text, options);
  const [, name, source] = /^(?:(?!exec:|script:)(.+?)=(?=ai$|ai:|exec:|script:|\w+$))?(.*)$/is
    .exec(text)!;
  const command = /^exec:(.*)$/is.exec(source!)?.[1];
  if (command === undefined) {
    options.checkBot(source!);
    return [{ name: name ?? source!, source: source! }];
  }
  return [{ name: name ?? nameFor(command), source: source!, command: parseCommandLine(command) }];
}

/** `python3 bots/ann.py {port}` becomes `python3 ann.py`. */
function nameFor(command: string): string {
  const words = command.replace(/["']/g, "").split(/\s+/).filter((word) => !word.includes("{"));
  return words.map((word) => word.replace(/^.*[\\/]/, "")).join(" ").trim();
}
