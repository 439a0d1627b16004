// What might be done in a window to place a ship or fire a shot.
import { actionsIn, click, inQuotes } from "../../programs/operate/actions.ts";
import { menuIn } from "../../programs/operate/choices.ts";
import { AUTOMATIC, submission } from "../../programs/operate/guesses.ts";
import {
  clickable,
  type Control,
  numbered,
  type Question,
  type WindowView,
} from "../../programs/operate/question.ts";
import { type Idea, ideasFrom, pickIdeas, type SetUpState, typedIdeas } from "./typed_ideas.ts";
import { ACROSS, DIRECTION_WORDS, DOWN, PLACE_WORDS, shipsIn, SHOT_WORDS } from "./words.ts";

const OWN_BOARD = /\b(my|your|own|mine|player|fleet|home|mi|tu|ma|votre|mein|dein)/i;
const OTHER_BOARD = /enem|oppon|target|their|attack|radar|rival|advers|gegn|track|ennemi|nemic/i;
const OTHER_FIELD = /\b(ip|host|port|address|name|chat|message)/i;
const ADDRESS_OR_PORT = /^(localhost|[\d.]{4,})$/;
const CONFIRM = /^(place|add|put|deploy)\b/i;
/** A setting is made before the click that uses it. */
const SCORES = { pick: 6, turn: 5.5, ship: 4.5, shot: 3.6 };

type Field = Control & { number: number };

export function windowIdeas(question: Question, view: WindowView, progress: SetUpState): Idea[] {
  if (view.isDialog && numbered(view, "grid").length === 0 && numbered(view, "field").length < 2) {
    return dialogIdeas(question, view, progress);
  }
  const { wantsShot, fleet, isPlaying, hasTakenAutomatic } = progress;
  const mayPlace = !isPlaying && !fleet.isDone;
  const placing = mayPlace && !wantsShot && !hasTakenAutomatic;
  const shipScore = placing ? SCORES.ship : 3;
  const shotScore = wantsShot && SHOT_WORDS.test(view.lines.join(" ")) ? 4.4 : SCORES.shot;
  const told = { ...view, lines: [...question.complaint ?? [], ...view.lines] };
  return [
    ...placing && fleet.isBetweenShips && view.controls.some(({ kind }) => /grid|field/.test(kind))
      ? settingIdeas(view, progress)
      : [],
    ...mayPlace
      ? ideasFrom(cellActions(told, "ship", { ...progress, wantsShot: false }), shipScore, "ship")
      : [],
    ...ideasFrom(cellActions(told, "shot", { ...progress, wantsShot: true }), shotScore, "shot"),
  ];
}

/** A dialog with a field is asked as a terminal is. One without offers a choice. */
function dialogIdeas(question: Question, view: WindowView, progress: SetUpState): Idea[] {
  if (numbered(view, "field").length === 1) {
    // A dialog's lines are one question, unless they are a menu.
    const lines = menuIn(question.lines).length > 2 ? question.lines : [question.lines.join(" ")];
    return typedIdeas({ ...question, lines }, progress).map((idea) => (
      { ...idea, answer: `fill 1 ${idea.answer} + ${submission(view)}` }
    ));
  }
  const controls = clickable(view);
  const chosen = ({ kind, label }: Control): string =>
    kind === "toggle" ? `${click(label)} + ${submission(view)}` : click(label);
  const [across, down] = [ACROSS, DOWN].map((words) =>
    controls.find(({ label }) => words.test(label))
  );
  const [first, second] = across && down ? [across, down] : controls;
  if (second && (across || DIRECTION_WORDS.test(view.lines.join(" ")))) {
    return ideasFrom(
      [`{${chosen(first!)}|${chosen(second)}}`, `{${chosen(first!)}|${chosen(first!)}}`],
      10,
      "ship",
    );
  }
  const entries = controls.map((control) => ({ answer: chosen(control), words: control.label }));
  return progress.isPlaying ? [] : pickIdeas(entries, progress.fleet);
}

/** Which ship is next, and which way it lies. Turning it shows that both ways work. */
function settingIdeas(view: WindowView, { fleet, isTurned }: SetUpState): Idea[] {
  const controls = clickable(view);
  const entries = controls.map(({ label }) => ({ answer: click(label), words: label }));
  // Where several ships are ticked, the list chooses the fleet, and not the next ship.
  const isChecklist =
    controls.filter(({ isOn, label }) => isOn && shipsIn(label).length > 0).length > 1;
  const picks = isChecklist || fleet.picked.length > fleet.count ? [] : pickIdeas(entries, fleet);
  const text = view.lines.join(" ");
  const turners = controls.filter(({ label }) =>
    DIRECTION_WORDS.test(label) || DOWN.test(label) || /flip|gir|dreh|pivot/i.test(label)
  );
  const control = turners.find(({ isOn }) => !isOn) ?? turners[0];
  const key =
    /\b([A-Z]|[Ss]pace|SPACE)\b['"\])]?(?: key)? ?(?:to|=|:|-)? (?:rotat|turn|flip|toggle)|rotate\W+(?:with |using )?\W?([A-Z])\b/
      .exec(text)?.slice(1).find(Boolean);
  const turn = control
    ? click(control.label)
    : key
    ? `press ${inQuotes(key.toUpperCase())}`
    : /right.?click\W+(to )?(rotat|turn|flip|toggle|switch)/i.test(text) &&
      "right-click grid 1 at 4,4";
  return [
    ...picks.map((idea) => ({ ...idea, score: SCORES.pick })),
    ...turn && !isTurned ? ideasFrom([turn], SCORES.turn, "turn") : [],
  ];
}

/** The ways to give one cell: a click on each grid, or the fields. */
function cellActions(view: WindowView, about: "ship" | "shot", progress: SetUpState): string[] {
  const button = view.controls.find(({ kind, label }) =>
    kind === "button" && !AUTOMATIC.test(label) &&
    (about === "shot"
      ? SHOT_WORDS.test(label)
      : CONFIRM.test(label) && !/ships|fleet|all/i.test(label))
  );
  // The grid that has taken a ship is the one for the next, and is not the one to fire at.
  const hasTakenShip = (form: string): number =>
    Number(progress.habits.taken[0] === form && progress.fleet.count > 0);
  const clicks = gridsFor(view, about).map((number) => `click grid ${number} at {x:0},{y:0}`)
    .sort((a, b) => (hasTakenShip(a) - hasTakenShip(b)) * (about === "ship" ? -1 : 1));
  const fields = numbered(view, "field").filter(({ label, value }) =>
    !OTHER_FIELD.test(label) && !ADDRESS_OR_PORT.test(value)
  );
  const filled = rowsOf(fields, about).flatMap((row) =>
    fieldActions(view, row, { about, button }, progress)
  );
  // In any language, the only button beside a board may be what acts on the chosen cell.
  const [lone, other] = clickable(view).filter(({ kind }) => kind === "button");
  const confirm = button ?? (about === "shot" && !other ? lone : undefined);
  const confirmed = confirm ? clicks.map((action) => `${action} + ${click(confirm.label)}`) : [];
  const first = button && about === "shot" ? confirmed.slice(0, 1) : [];
  const isDouble = about === "shot" &&
    view.lines.flatMap((line) => line.split(/[,.;]/))
      .some((clause) => /double.?click/i.test(clause) && SHOT_WORDS.test(clause));
  const doubled = isDouble ? clicks.map((action) => `double-${action}`) : [];
  return [...doubled, ...first, ...clicks, ...filled, ...confirmed];
}

/** The fields that may take a cell. A window may have some for placing, and then some for firing. */
function rowsOf(fields: readonly Field[], about: "ship" | "shot"): (readonly Field[])[] {
  if (fields.length > 2) {
    return about === "ship"
      ? [fields.slice(0, 2), fields.slice(0, 1)]
      : [fields.slice(-1), fields.slice(-2)];
  }
  const [first, second] = fields.map(({ label }) => SHOT_WORDS.test(label));
  return second && !first
    ? [about === "ship" ? fields.slice(0, 1) : fields.slice(1), fields]
    : [fields];
}

/** Their numbers, likeliest first. With no words to go by, one's own board is the first. */
function gridsFor(view: WindowView, about: "ship" | "shot"): number[] {
  const fit = ({ label }: Control): number => {
    const ownness = OTHER_BOARD.test(label) ? -1 : Number(OWN_BOARD.test(label));
    return about === "ship" ? ownness : -ownness;
  };
  const all = numbered(view, "grid");
  return (about === "ship" ? all : all.toReversed()).sort((a, b) => fit(b) - fit(a))
    .map(({ number }) => number);
}

/** The ways to type one cell into these fields, and then to submit it. */
function fieldActions(
  view: WindowView,
  fields: readonly Field[],
  { about, button }: { about: "ship" | "shot"; button: Control | undefined },
  progress: SetUpState,
): string[] {
  const lines = [
    ...view.lines,
    ...fields.length === 1 && fields[0]!.label ? [fields[0]!.label] : [],
  ];
  const isAsked = (about === "shot" ? SHOT_WORDS : PLACE_WORDS).test(lines.join(" ")) ||
    numbered(view, "grid").length === 0;
  // Before it connects, a field with no button of its own is more likely for an address.
  if (fields.length === 0 || !(button || (isAsked && progress.isConnected))) return [];
  const usesLetters = progress.habits.usesLetters ||
    numbered(view, "field").some(({ value }) => value === "A");
  const end = view.isDialog
    ? submission(view)
    : button
    ? click(button.label)
    : `enter ${fields.at(-1)!.number}`;
  return typedIdeas({ lines }, { ...progress, habits: { ...progress.habits, usesLetters } })
    .filter((idea) => idea.about === about && /\{x:.*\{y:/.test(idea.answer))
    .flatMap(({ answer }) => {
      const text = actionsIn(answer)[0]![1]!;
      const parts = fields.length === 1 ? [text] : text.split(" ");
      const fills = parts.map((part, n) => `fill ${fields[n]?.number} ${inQuotes(part)}`);
      return parts.length === fields.length ? [[...fills, end].join(" + ")] : [];
    });
}
