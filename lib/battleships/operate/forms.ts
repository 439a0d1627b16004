// The forms in which a program may want a cell or a ship typed. In a form, `{x:A}` and `{y:0}` are
// coordinates, `{h|v}` is the word for across or for down, `{ship}` is a ship's name, and `…`
// repeats the cell before it for the rest of the ship.
import { JOINING_WORDS, menuIn, yesOrNoIn } from "../../programs/operate/choices.ts";
import { ACROSS, DIRECTION_WORDS, DOWN, LETTER_HINT, shipsIn } from "./words.ts";

const LETTER_CELLS = [
  "{x:A}{y:0}",
  "{x:A} {y:0}",
  "{x:a}{y:0}",
  "{x:A},{y:0}",
  "{x:0}{y:A}",
  "{x:0} {y:A}",
];
const NUMBER_CELLS = [
  "{x:0} {y:0}",
  "{x:0},{y:0}",
  "{x:0}, {y:0}",
  "{x:0}{y:0}",
  "({x:0},{y:0})",
  "{x:0};{y:0}",
];
const DIRECTION_PAIRS = [
  "H|V",
  "R|D",
  "E|S",
  "A|D",
  "horizontal|vertical",
  "across|down",
  "right|down",
  "east|south",
];

const RANGE =
  / ?[(\[]?\b(?:[a-j]?[01] ?(?:-|–|to|\.\.+) ?[a-j]?(?:9|10)|a ?(?:-|–|to|\.\.+) ?j)\b[)\]]?/gi;
/** The parts of a form, as an example or a description gives them. */
const PART = new RegExp(
  Object.entries({
    ship: String
      .raw`\b\w+(?:\|\w+){4}\b|(?<=[<\[])(?:ship|type|name|vessel|boat)[\w-]*(?=[>\]])|\b(?:tug|submarine|cruiser|destroyer|carrier)\b`,
    joiner: String.raw`(?<=> )(?:${JOINING_WORDS})(?= <)`,
    cell: String.raw`\b[a-j](?:10|\d)(?=[hv]?\b)`,
    direction: String
      .raw`\b[a-z](?: ?[|/] ?[a-z])+\b|(?<=\d)[hv]\b|\b(?:dir\w*|orient\w*|horizontal|vertical|across|down|right|east|south|[hvres](?![ ,]c\b))\b`,
    axis: String
      .raw`\b(?:start|end|min|max)?_?(?:[xy]|row|col(?:umn)?|r(?=[ ,]c\b)|(?<=\br[ ,])c|fila|columna|ligne|colonne|zeile|spalte|riga|colonna)\d?\b`,
    letter: String.raw`\b[a-j](?=[ ,]+\d)`,
    number: String.raw`\b(?:10|\d)\b`,
    square: String
      .raw`(?<=[<\[])(?:square|cell|coord|pos|start|end|from|to|target|loc(?!alh))\w*(?=[>\]])`,
  }).map(([kind, pattern]) => `(?<${kind}>${pattern})`).join("|"),
  "gi",
);
const GAP = /^[\s,;:<>[\]()-]{0,4}$|^,? +(and|then|y|et|und) +$/;
const EXAMPLE_LEAD =
  /(?:e\.?g\.?|\b(?:like|example|such as|ex|ej|ejemplo|exemple|z\.b|as|format))[\s.:,]*['"]?(?<command>(?:place|put|add|fire|shoot|attack) )?$|['"](?<quoted>(?:place|put|add|fire|shoot|attack) )?$/i;

/** What is known of the program's habits. */
export interface EntryHabits {
  readonly usesLetters: boolean;
  /** Whether it numbers its cells from 0 to 99. */
  readonly numbersCells?: boolean;
  /** The forms that it has taken so far. */
  readonly taken: readonly string[];
}

/** The forms of one cell, likeliest first. */
export function cellForms({ usesLetters, numbersCells, taken }: EntryHabits): string[] {
  if (numbersCells) return ["{x:0}{y:0}", ...cellForms({ usesLetters, taken })];
  const [likelier, other] = usesLetters
    ? [LETTER_CELLS, NUMBER_CELLS]
    : [NUMBER_CELLS, LETTER_CELLS];
  const forms = [...likelier.slice(0, 2), other[0]!, ...likelier.slice(2), ...other.slice(1)];
  return [...forms.filter((form) => taken.some((earlier) => earlier.includes(form))), ...forms];
}

/** The forms of a direction, likeliest first. The first is the program's own, if it names one. */
export function directionForms(lines: readonly string[]): string[] {
  const text = lines.slice(-6).join("\n");
  const menu = menuIn(lines);
  const [across, down] = [ACROSS, DOWN].map((words) =>
    menu.find((choice) => words.test(choice.words))
  );
  const { yes = [], no = [] } = yesOrNoIn(lines.at(-1) ?? "") ?? {};
  const named = DIRECTION_PAIRS.flatMap((pair) => {
    // In small letters, "a" and "e" are as likely to be a word and the start of "e.g.".
    const [first, second] = pair.split("|").map((word) =>
      new RegExp(`(?<![\\p{L}'.])${word}(?![\\p{L}.])`, "iu").exec(text)?.[0]
    );
    return first && second ? [`${first}|${second}`] : [];
  });
  const pairs = [
    ...across && down && across !== down ? [`${across.key}|${down.key}`] : [],
    ...yes.map((word, n) => `${word}|${no[n] ?? no[0]}`),
    ...named.flatMap((pair) =>
      pair.length > 3 ? [pair.toLowerCase(), `${pair[0]}|${pair.split("|")[1]![0]}`] : [pair]
    ),
    ...menu.length === 2 ? [`${menu[0]!.key}|${menu[1]!.key}`] : [],
    ...["H|V", "h|v", "0|1", "1|2", "true|false", "horizontal|vertical"],
  ];
  // If "down" is misread, every ship can still lie across.
  const acrossOnly = pairs[0]!.split("|").map((word) => `${word}|${word}`);
  return [...new Set([pairs[0]!, pairs[1]!, ...acrossOnly, ...pairs])].map((pair) => `{${pair}}`);
}

/** The forms that a text describes or gives an example of, likeliest first. */
export function formsIn(text: string, direction: string, habits: EntryHabits): string[] {
  const plain = text.replace(RANGE, "");
  const runs: RegExpExecArray[][] = [];
  for (const part of plain.matchAll(PART)) {
    const before = runs.at(-1)?.at(-1);
    const gap = before && plain.slice(before.index + before[0].length, part.index);
    const isMixed = before && [before, part].some(({ groups }) => groups!.axis) &&
      [before, part].some(({ groups }) => groups!.number ?? groups!.cell);
    if (gap !== undefined && GAP.test(gap) && !isMixed) runs.at(-1)!.push(part);
    else runs.push([part]);
  }
  const readings = runs.map((run) => {
    const lead = EXAMPLE_LEAD.exec(plain.slice(0, run[0]!.index));
    // Outside an example, a number or a ship's name is part of the question.
    const parts = run.filter(({ 0: word, groups }) =>
      lead ||
      !(groups!.number ?? groups!.letter ??
        (groups!.ship && /^\w+$/.test(word) && shipsIn(word)[0]))
    );
    const command = lead?.groups?.command ?? lead?.groups?.quoted ?? "";
    const forms = formsOf(parts, plain, direction, {
      ...habits,
      usesLetters: habits.usesLetters || LETTER_HINT.test(text),
    });
    return { forms: forms.map((form) => command + form), weight: parts.length + (lead ? 1.5 : 0) };
  });
  return readings.reverse().sort((a, b) => b.weight - a.weight).flatMap(({ forms }) => forms);
}

function formsOf(
  parts: readonly RegExpExecArray[],
  text: string,
  direction: string,
  habits: EntryHabits,
): string[] {
  const isDescribed = parts.some(({ groups }) => groups!.axis);
  const readings = parts.some(({ groups }) => groups!.square)
    ? cellForms(habits).slice(0, 4)
    : isDescribed
    ? (habits.usesLetters ? ["A0", "A 0", "0 0", "0 A"] : ["0 0", "A 0", "A0"])
    : [""];
  return readings.flatMap((reading) => {
    let axes = 0;
    const form = parts.map(({ 0: word, groups, index }, n) => {
      const before = parts[n - 1];
      const gap = before ? text.slice(before.index + before[0].length, index) : "";
      const separator = gap.replace(/[<>[\]()]|\p{L}+/gu, "").replace(/\s+/, " ") ||
        (gap.length > 0 ? " " : "");
      if (groups!.direction) {
        return separator +
          (/^[a-z]{1,2}$/i.test(word) || ACROSS.test(word) || DOWN.test(word)
            ? pairWith(word) ?? direction
            : direction);
      }
      if (groups!.joiner) return separator + word;
      if (groups!.ship) return `${separator}{ship}`;
      if (groups!.square || groups!.cell) {
        axes += 2;
        return separator +
          (groups!.square ? reading : `{x:${/[a-j]/.test(word) ? "a" : "A"}}{y:0}`);
      }
      const isFirst = axes++ % 2 === 0;
      const first = groups!.letter ? "A" : groups!.axis ? reading.at(isFirst ? 0 : -1) : "0";
      return `${reading === "A0" && !isFirst ? "" : separator}{${isFirst ? "x" : "y"}:${first}}`;
    }).join("");
    if (axes === 0 || axes % 2 === 1) return [];
    return axes > 4 ? [form.replace(/(\{y:.\}[^{]*).*/, "$1…")] : [form];
  });
}

/** Both directions, in the manner of an example of one. */
function pairWith(word: string): string | undefined {
  const pair = DIRECTION_PAIRS.find((pair) =>
    pair.toLowerCase().split("|").includes(word.toLowerCase())
  );
  return pair && `{${word === word.toUpperCase() ? pair.toUpperCase() : pair.toLowerCase()}}`;
}

/** The forms in which a whole ship may be typed on one line, likeliest first. */
export function shipForms(text: string, direction: string, habits: EntryHabits): string[] {
  const cells = [...new Set(cellForms(habits))];
  const separatorIn = (cell: string): string => cell.includes(",") ? "," : " ";
  const manners = {
    start: (cell: string) => [cell],
    direction: (cell: string) =>
      [...new Set([" ", separatorIn(cell)])].map((gap) => cell + gap + direction),
    ends: (cell: string) => [`${cell} ${cell}`],
    all: (cell: string) => [`${cell} …`],
  };
  const hinted = DIRECTION_WORDS.test(text)
    ? manners.direction
    : /\bends\b|start.* end|from.* to\b/i.test(text)
    ? manners.ends
    : /\b(all|each)\b.*separat/i.test(text)
    ? manners.all
    : manners.start;
  return [
    ...cells.slice(0, 3).flatMap(hinted),
    ...cells.flatMap((cell) => Object.values(manners).flatMap((manner) => manner(cell))),
  ];
}
