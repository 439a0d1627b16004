// What a question in a terminal may want to know about ships or shots.
import { inQuotes } from "../../programs/operate/actions.ts";
import { type Choice, menuIn, yesOrNoIn } from "../../programs/operate/choices.ts";
import { AUTOMATIC, isCommandPrompt } from "../../programs/operate/guesses.ts";
import type { Question } from "../../programs/operate/question.ts";
import { DOCKYARD, type ShipType } from "../rules/ship.ts";
import type { FleetEntry } from "./fleet_entry.ts";
import { cellForms, directionForms, type EntryHabits, formsIn, shipForms } from "./forms.ts";
import {
  COORDINATE_WORDS,
  DIRECTION_WORDS,
  LETTER_HINT,
  PLACE_WORDS,
  shipsIn,
  SHOT_WORDS,
} from "./words.ts";

const X_WORDS = /\b(x\d?|col(umn)?|columna|colonn[ae]|coluna|spalte|(?<!row )letter)\b/i;
const Y_WORDS = /\b(y\d?|row|fila|ligne|zeile|reihe|riga|linha)\b/i;
const DONE_WORDS = /\b(done|finish|ready|no more|stop|continue|start|begin)/i;
const EXAMPLE = /(?:\be\.?g\.?|\bexample|\bsuch as|\blike)[\s:,]+['"]?([\w][\w ,]*?)['"]?\W*$/i;
const FLEET_IN_INITIALS = /\b[TSCDA]{5,6}\b/;
/** The `SQUARE` of `fire SQUARE`, which means `<square>`. */
const SLOT_IN_CAPITALS = /(?<![<[\w|/])[A-Z]{3,}\b(?![|/])/g;

/** A form that might answer a question. */
export interface Idea {
  readonly answer: string;
  readonly score: number;
  /** `fleet`: which ships there are. `turn`: which way the next one lies, in a window. */
  readonly about: "ship" | "shot" | "fleet" | "turn";
  /** The ship that it picks from a list. */
  readonly type?: ShipType;
}

/** How far a game has been set up. */
export interface SetUpState {
  readonly fleet: FleetEntry;
  readonly habits: EntryHabits;
  readonly commands: readonly Choice[];
  readonly isConnected: boolean;
  readonly isPlaying: boolean;
  readonly hasTakenAutomatic: boolean;
  /** Whether a cell that is asked for now is more likely a shot than a ship. */
  readonly wantsShot: boolean;
  /** The axis that is still to come of a cell given in two parts. */
  readonly dueAxis: string | undefined;
  readonly isTurned: boolean;
}

export function ideasFrom(forms: readonly string[], score: number, about: Idea["about"]): Idea[] {
  return [...new Set(forms)].map((answer, place) => ({ answer, score: score - place / 20, about }));
}

export function typedIdeas(
  question: Pick<Question, "lines" | "complaint">,
  progress: SetUpState,
): Idea[] {
  const { lines, complaint = [] } = question;
  const commands = isCommandPrompt(lines, progress.commands) ? progress.commands : [];
  // A line like "fire <x> <y>" asks for that command, and not for a bare x and y.
  const isUsage = (line: string): boolean =>
    commands.some(({ key, parameters }) => parameters && line.startsWith(`${key} ${parameters}`));
  const asked = askedIn(isUsage(lines.at(-2) ?? "") ? lines.slice(-1) : lines);
  // Above a prompt for commands, a list like "tug(2), submarine(3)" only informs.
  const menu = commands.some(({ parameters }) => parameters) ? [] : menuIn(lines);
  return [
    ...progress.isPlaying ? [] : fleetIdeas(asked, menu, progress),
    ...[...menu, ...commands].flatMap((choice) => choiceIdeas(choice, complaint, progress)),
    ...commands.length > 0 && progress.fleet.isDone && !progress.isPlaying
      ? ideasFrom(["ready", "done", "start"], 0.9, "fleet")
      : [],
    ...cellIdeas(
      { asked, lines, complaint, hasChoices: menu.length > 0 || commands.length > 2 },
      progress,
    ),
  ].map((idea) => ({ ...idea, answer: inQuotes(idea.answer) }));
}

/** The last line, unless that is a bare "> " or an aside, and the question is on one before it. */
function askedIn(lines: readonly string[]): string {
  const last = lines.at(-1) ?? "";
  const isAside = !/\p{L}{2}|\b[xy]\b/iu.test(last) ||
    /^\(.*\)\W*$|\bto (skip|quit|cancel|exit|stop|finish)\W*$/i.test(last);
  return lines.slice(isAside ? -2 : -1).join(" ");
}

/** For questions about which ships to have, and whether there are more. */
function fleetIdeas(asked: string, menu: readonly Choice[], { fleet }: SetUpState): Idea[] {
  const [named] = shipsIn(asked);
  if (/how many|number of|cu[aá]nt|combien|wie viel|quant[ie]/i.test(asked)) {
    const count = DOCKYARD.filter((type) => type === (named ?? type)).length;
    return ideasFrom([String(count), "1"], 10, "fleet");
  }
  const example = /\b(ships|fleet|boats)\b/i.test(asked) &&
    (EXAMPLE.exec(asked)?.[1] ?? FLEET_IN_INITIALS.exec(asked)?.[0]);
  if (example && !COORDINATE_WORDS.test(asked) && !LETTER_HINT.test(example) && fleet.count === 0) {
    return ideasFrom([example], PLACE_WORDS.test(asked) ? 9 : 10, "fleet");
  }
  const isFull = fleet.isDone || (fleet.unpicked.length === 0 && fleet.isBetweenShips);
  const { yes = [], no = [] } = yesOrNoIn(asked) ?? {};
  if (yes.length > 0 && !named && !AUTOMATIC.test(asked)) {
    const isAboutMore = /\b(another|more|add)\b/i.test(asked);
    const isAboutEnd = /\b(done|finished)\b/i.test(asked) && fleet.count > 0;
    return isAboutMore || isAboutEnd
      ? ideasFrom(isAboutMore === isFull ? no : yes, 10, "fleet")
      : [];
  }
  const offered = menu.filter(({ words }) => shipsIn(words).length === 1);
  const isAboutWhich =
    /\b(which|what|choose|select|pick|add)\b.{0,20}\b(ship|boat|vessel)\b|\bship (name|type)|\bnext ship\b.*\b(done|finish)/i
      .test(
        asked,
      ) &&
    !COORDINATE_WORDS.test(asked.replace(/\bstart\b/, ""));
  if (offered.length === 0 && !isAboutWhich) return [];
  const picks = pickIdeas(offered.map(({ key, words }) => ({ answer: key, words })), fleet);
  if (picks.length > 0) return picks;
  if (offered.length === 0 && !isFull) return ideasFrom(["{ship}"], 10, "ship");
  const done = menu.filter(({ words }) => DONE_WORDS.test(words)).map(({ key }) => key);
  return ideasFrom([...done, "done", "0", ""], 10, "fleet");
}

/** The entry of a list that names the next ship. Two Tugs may have an entry each. */
export function pickIdeas(
  entries: readonly { answer: string; words: string }[],
  fleet: FleetEntry,
): Idea[] {
  for (const type of fleet.unpicked) {
    const alike = entries.filter(({ words }) => shipsIn(words).join() === type);
    const entry = alike[fleet.picked.filter((other) => other === type).length] ?? alike[0];
    if (entry) return [{ answer: entry.answer, score: 10, about: "fleet", type }];
  }
  return [];
}

/** For a menu's "1. Fire", or a command like `place <ship> <square> <h|v>`. */
function choiceIdeas(
  { key, words, parameters }: Choice,
  complaint: readonly string[],
  progress: SetUpState,
): Idea[] {
  const { fleet, habits, isPlaying, isConnected, hasTakenAutomatic } = progress;
  const slots = (parameters ?? "").replace(SLOT_IN_CAPITALS, "<$&>");
  // Whatever a command is called, a ship's takes more than a cell, and a shot's takes no more.
  const takesCell = COORDINATE_WORDS.test(slots);
  const takesShip = takesCell && (/ship|boat/i.test(slots) || DIRECTION_WORDS.test(slots));
  const isShot = !PLACE_WORDS.test(key) &&
    (SHOT_WORDS.test(words) || (takesCell && !takesShip && !PLACE_WORDS.test(words)));
  const isPlacing = !isShot && (takesShip || PLACE_WORDS.test(words)) && !AUTOMATIC.test(words) &&
    !DONE_WORDS.test(words.split(" ")[0]!);
  if (isShot ? !isConnected : !isPlacing || fleet.isDone || isPlaying || hasTakenAutomatic) {
    return [];
  }
  // A program that refuses to connect may want its ships first.
  const isDemanded = complaint.length > 0 && !isConnected;
  const about = isShot ? "shot" : "ship";
  const shotScore = (isPlaying || complaint.length > 0 ? 9.9 : 3.5) +
    (SHOT_WORDS.test(words) ? 0.1 : 0);
  const score = isShot ? shotScore : (isDemanded ? 10 : 5);
  if (parameters === undefined) return ideasFrom([key], score, isShot ? "shot" : "fleet");
  const text = [slots, words, ...complaint].join(" ; ");
  const direction = directionForms([text])[0]!;
  const described = formsIn(text, direction, habits).map((form) => form.replace(/^[a-z]+ /i, ""));
  const usual = isShot ? cellForms(habits) : shipForms("direction", direction, habits);
  const named = isShot ? [] : usual.slice(0, 3).map((form) => `{ship} ${form}`);
  const forms = [...described, ...named, ...usual].map((form) => `${key} ${form}`);
  const bare = ideasFrom(
    [key],
    score + (parameters === "" && described.length === 0 ? 0.1 : -1),
    isShot ? "shot" : "fleet",
  );
  return [...ideasFrom(forms, score, about), ...bare];
}

interface Asking {
  /** The question itself. */
  readonly asked: string;
  readonly lines: readonly string[];
  readonly complaint: readonly string[];
  readonly hasChoices: boolean;
}

/** For a question that wants a cell, half of one, a direction or a whole ship. */
function cellIdeas({ asked, lines, complaint, hasChoices }: Asking, progress: SetUpState): Idea[] {
  const { habits, wantsShot, dueAxis, isConnected, isPlaying, fleet } = progress;
  const about = wantsShot ? "shot" : "ship";
  const directions = directionForms([...lines, ...complaint]);
  const described = (text: string): string[] =>
    formsIn(text, directions[0]!, habits).filter((form) =>
      !wantsShot || /^[^|…]*$/.test(form) && form.split("{x").length === 2
    );
  const own = [...described(complaint.join(" ; ")), ...described(asked)];
  const isAboutDirection = !isPlaying && own.length === 0 && !fleet.awaitsCell &&
    !(wantsShot && SHOT_WORDS.test(asked)) &&
    !/\b(start|co-?ord|square|cell|position)\w*,? (and|&|then)/i.test(asked) &&
    (DIRECTION_WORDS.test(asked) ||
      menuIn(lines).filter(({ words }) => DIRECTION_WORDS.test(words)).length > 0);
  if (isAboutDirection) {
    const others = wantsShot ? cellForms(habits) : shipForms(asked, directions[0]!, habits);
    return [...ideasFrom(directions, 10, "ship"), ...ideasFrom(others, 8, about)];
  }

  const axes = [X_WORDS.test(asked) && "x", Y_WORDS.test(asked) && "y"].filter(Boolean);
  const firsts = LETTER_HINT.test([asked, ...complaint].join(" ")) ? "Aa0" : "0A";
  const halves = [...firsts].map((first) => `{${dueAxis ?? (axes[0] || "x")}:${first}}`);
  if (dueAxis) return ideasFrom(halves, 10, about);
  const withDirection = !wantsShot && !fleet.awaitsCell && DIRECTION_WORDS.test(asked)
    ? own.filter((form) => !form.includes("|") && form.split("{x").length === 2).map((form) =>
      `${form} ${directions[0]}`
    )
    : [];
  const isHalf = axes.length === 1 && own.length === 0;
  const whole = wantsShot || fleet.awaitsCell
    ? cellForms(habits)
    : shipForms(asked, directions[0]!, habits);
  const forms = [
    ...isHalf ? halves : [],
    ...own.some((form) => form.includes("|")) ? [] : withDirection,
    ...own,
    ...described(lines.slice(0, -1).join(" ; ")),
    ...whole.slice(0, 3),
    ...halves,
    ...whole,
  ];
  const isAboutShip = PLACE_WORDS.test(asked) || shipsIn(asked).length > 0;
  const hasWords = isAboutShip || fleet.awaitsCell || COORDINATE_WORDS.test(asked) ||
    SHOT_WORDS.test(asked);
  const isOtherQuestion = yesOrNoIn(asked) ||
    /\bmanual|\b(ip|address|port|name)\b/i.test(asked) && own.length === 0;
  const isSure = !isOtherQuestion &&
    (own.length > 0 ||
      (hasWords && !hasChoices &&
        (isConnected || !/\bstart\b/i.test(asked) || isAboutShip)));
  const isUnderWay = isConnected || fleet.count > 0;
  return [
    ...ideasFrom(forms, isSure ? 9.8 : hasChoices ? 0.5 : isUnderWay ? 3.45 : 1, about),
    ...fleet.mayNeedDirection && !isPlaying ? ideasFrom(directions, isSure ? 8 : 3.3, "ship") : [],
  ];
}
