// How to operate one program, as plain data and as a text that people can correct.
import { attempt, InputError } from "../../common/errors.ts";
import { printable, quote } from "../../common/text.ts";
import { at } from "../../common/text_file.ts";
import type { Role } from "../../common/role.ts";
import { actionsIn, axesIn, inQuotes, splitAt } from "./actions.ts";
import { promptKey } from "./question.ts";

const RECIPE_HEADER = "battleships-recipe 1";
/** Stands for whatever the program asks. */
export const ANY_PROMPT = "*";
const MOST_ANSWERS = 1000;
const MOST_ARROWS = 8;
/** An answer with no quotes, which is not meant as something to do in a window. */
const IS_BARE = /^(?!(?:(?:right-|double-)?click|fill|enter|press) )[^"]+$/;
/** What to do with a recipe that did not work. */
export const DRAFT_ADVICE = [
  "These answers did not get it to play. Correct them, and put them in recipe.txt in the project.",
  'Answer "{host}" for the host and "{port}" for the port. A question that asks for a shot goes',
  'under [client, each turn] or [server, each turn], with an answer like "{x:A}{y:1}".',
].join("\n");

/** A question, and its answer for each time that it is asked. */
export interface RecipeRule {
  readonly prompt: string;
  readonly answers: readonly string[];
}

export interface Recipe {
  /** Which of the project's programs to start, with its arguments. */
  readonly start?: string;
  /** Whether the set-up enters the game's standard layout, which can then be checked. */
  readonly hasStandardLayout?: boolean;
  /** Each of these answers is given once. */
  readonly setUp: readonly RecipeRule[];
  /** These are given again in every turn. */
  readonly turn: readonly RecipeRule[];
}

export type Recipes = Partial<Record<Role, Recipe>>;

/** Whether we choose the program's moves, since it has no AI to do that. */
export function entersMoves(recipe: Recipe | undefined): boolean {
  return recipe?.turn.some(hasCoordinates) ?? false;
}

export function hasCoordinates({ answers }: RecipeRule): boolean {
  return answers.some((answer) => axesIn(answer).length > 0);
}

/** Gathers the answers to each question, in the order in which they were given. */
export function rulesFrom(steps: readonly { prompt: string; answer: string }[]): RecipeRule[] {
  return Array.from(
    Map.groupBy(steps, ({ prompt }) => promptKey(prompt)).values(),
    (alike) => ({ prompt: alike[0]!.prompt, answers: alike.map(({ answer }) => answer) }),
  );
}

/** Empty if there is nothing to operate. */
export function formatRecipes(recipes: Recipes): string {
  const ruleLine = ({ prompt, answers }: RecipeRule): string =>
    `  ${prompt.replace(/^[#\\]/, "\\$&")} => ${answers.join("; ")}`;
  const sections = Object.entries(recipes).flatMap(([role, recipe]) => [
    "",
    `[${role}]`,
    ...recipe.start ? [`start: ${recipe.start}`] : [],
    ...recipe.hasStandardLayout ? ["layout: standard"] : [],
    ...recipe.setUp.map(ruleLine),
    ...recipe.turn.length > 0 ? [`[${role}, each turn]`, ...recipe.turn.map(ruleLine)] : [],
  ]);
  return sections.length === 0 ? "" : [RECIPE_HEADER, ...sections, ""].join("\n");
}

interface Draft extends Recipe {
  start?: string;
  hasStandardLayout?: boolean;
  readonly setUp: RecipeRule[];
  readonly turn: RecipeRule[];
}

/** `name` is the file's, for errors. */
export function parseRecipes(name: string, text: string): Recipes {
  const recipes: Partial<Record<Role, Draft>> = {};
  let section: { recipe: Draft; rules: RecipeRule[] } | undefined;

  function read(line: string): void {
    const [, role, isTurn] = /^\[(client|server)(, *each turn)?\]$/i.exec(line) ?? [];
    const [, version = "1"] = /^battleships-recipe (\d+)$/.exec(line) ?? [];
    if (Number(version) > 1) throw new InputError("This recipe needs a newer battleships.");
    if (role) {
      const recipe = recipes[role.toLowerCase() as Role] ??= { setUp: [], turn: [] };
      section = { recipe, rules: isTurn ? recipe.turn : recipe.setUp };
    } else if (line === "" || line === RECIPE_HEADER || line.startsWith("#")) return;
    else if (!section) throw new InputError("A recipe starts with [client] or [server].");
    else if (line.includes("=>")) section.rules.push(parseRule(line));
    else if (line.startsWith("start:")) section.recipe.start = line.slice("start:".length).trim();
    else if (/^layout: *standard$/.test(line)) section.recipe.hasStandardLayout = true;
    else throw new InputError(`${quote(line)} is not a rule. Write a question, => and its answer.`);
  }

  for (const [index, line] of text.split("\n").entries()) {
    // A word processor curls every quote, and makes some spaces unbreakable.
    const straight = line.includes('"') ? line : line.replace(/[“”]/g, '"');
    const problem = attempt(() => read(straight.replace(/\s/g, " ").trim()));
    if (problem instanceof InputError) {
      throw new InputError(`${at(name, index + 1)} ${problem.message}`);
    }
  }
  return recipes;
}

/** A prompt may itself hold an arrow, so the rule's own is the first that an answer follows. */
function parseRule(line: string): RecipeRule {
  const arrows = Array.from(line.matchAll(/=>/g), ({ index }) => index);
  const readings = arrows.slice(0, MOST_ARROWS).map((arrow) =>
    attempt(() => {
      const answers = splitAt(";", line.slice(arrow + 2)).filter(Boolean);
      if (answers.length === 0) {
        throw new InputError('This rule has no answer. For Enter, write "".');
      }
      if (answers.length > MOST_ANSWERS) throw new InputError("A rule has at most 1,000 answers.");
      const quoted = answers.map((answer) => IS_BARE.test(answer) ? inQuotes(answer) : answer);
      quoted.forEach(actionsIn);
      if (quoted.join() !== answers.join()) {
        const corrected = printable(`${line.slice(0, arrow)}=> ${quoted.join("; ")}`);
        throw new InputError(`Text to type needs double quotes. Write \`${corrected}\`.`);
      }
      return { prompt: line.slice(0, arrow).trim().replace(/^\\/, ""), answers };
    })
  );
  const rule = readings.find((reading) => !(reading instanceof InputError)) ?? readings.at(-1)!;
  if (rule instanceof InputError) throw rule;
  return rule;
}
