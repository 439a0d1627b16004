import assert from "node:assert/strict";
import { Explorer } from "../../../../lib/programs/operate/explorer.ts";
import { Follower } from "../../../../lib/programs/operate/follower.ts";
import {
  printedWording,
  type Question,
  type WindowView,
} from "../../../../lib/programs/operate/question.ts";
import { ANY_PROMPT } from "../../../../lib/programs/operate/recipe.ts";
import type { Responder } from "../../../../lib/programs/operate/responder.ts";
import { Attempt } from "../../../../lib/programs/operate/search.ts";
import { tableTest } from "../../../support/table.ts";
import { questionIn, viewOf } from "../../../support/window_views.ts";

/** A prompt, which may end in how long it has stood (`@500`), and `~` if a message could move it on. */
function questionOf(text: string | WindowView): Question {
  if (typeof text !== "string") return questionIn(text);
  const [, printed, ms = "0", mark] = /^(.*?)(?:@(\d+))?([~…])?$/s.exec(text)!;
  const awaits = mark === "~" ? "answer-or-peer" : mark ? "unknown" : "answer";
  return { ...printedWording(printed!), awaits, quietMs: Number(ms) };
}

type Step<Brain> = string | WindowView | ((brain: Brain) => unknown);

/** Each answer, with `-` for none and `stuck` for giving up. */
function answersOf<Brain extends Responder>(brain: Brain, steps: readonly Step<Brain>[]) {
  return steps.flatMap((step) => {
    if (typeof step !== "function") {
      return brain.answer(questionOf(step))?.replaceAll('"', "") ?? (brain.stuck ? "stuck" : "-");
    }
    step(brain);
    return [];
  }).join(" ");
}
const times = <T>(count: number, step: T): T[] => Array(count).fill(step);
const rulesOf = (rules: Record<string, string>) =>
  Object.entries(rules).map(([prompt, text]) => ({ prompt, answers: text.split("; ") }));

const move = (follower: Follower) => follower.expect("move");
const end = (follower: Follower) => follower.expect("end");
const fired = (follower: Follower) => follower.hear({ isMove: true });
const takeBack = (brain: Responder) => brain.takeBack();
const spoke = (follower: Follower) => follower.hear({ isMove: false });
const inVain = (count: number) => times(count, ["Ship 1:", takeBack]).flat();

function followed(setUp: Record<string, string>, turn: Record<string, string>) {
  return (steps: readonly Step<Follower>[]) => {
    const follower = new Follower({ setUp: rulesOf(setUp), turn: rulesOf(turn) });
    let x = 0;
    follower.nextPoint = () => ({ x: x++, y: 9 });
    return answersOf(follower, steps);
  };
}

tableTest("a recipe's set-up", followed({ "Name:": '"a"', "Ship 1:": '"b"; "c"' }, {}), [
  [["SHIP 2:…", "Ship 3:", "Name:", "Name:"], "b c a stuck"],
  [["Other:…"], "-"],
  [["Other:"], "a"],
  [["Other:@499~", "Other:@500~"], "- a"],
  [["Press Enter", "Name:"], " a"],
  [[end, "Other:"], "stuck"],
  [["Name:", takeBack, "Name:"], "a a"],
  [["Ship 1:", takeBack, "Ship 1:", "Ship 2:"], "b b c"],
  [["Ship 1:", takeBack, takeBack, "Ship 1:", "Ship 2:"], "b b c"],
  [["Ship 1:", "Press Enter", takeBack, "Ship 2:"], "b  c"],
  [inVain(21), `${"b ".repeat(20)}stuck`],
  [[spoke, ...inVain(7)], "b b b b b b c"],
  [[...times(40, "Press Enter"), spoke, "Name:"], `${" ".repeat(40)}a`],
  [[fired, "Name:~"], "-"],
  [[spoke, "Name:"], "a"],
  [[viewOf("Name:")], "-"],
  [times(41, "Press Enter"), `${" ".repeat(40)}stuck`],
]);

tableTest("a recipe's moves", followed({}, { "Fire:": '"{x:0}{y:0}"', "Menu:": '"m"' }), [
  [[move, "Fire:", fired, move, "Fire:"], "09 19"],
  [["Fire:@299", "Fire:@300", "Fire:@9999"], "- 09 -"],
  [["Fire:@1999~", "Fire:@2000~"], "- 09"],
  [["Fire:@9999…"], "-"],
  [[move, "Fire:…", "Fire:@249", "Fire:@250"], "09 - 19"],
  [[move, ...times(7, "Fire:@250")], "09 19 29 39 49 59 -"],
  [[move, ...times(7, "Other:@250")], "09 19 29 39 49 59 stuck"],
  [["Menu:", "Menu:~"], "m -"],
  [[move, "Menu:~"], "m"],
  [["Fire:@300", move, ...times(7, "Fire:@250")], "09 19 29 39 49 59 69 -"],
  [[move, "Wait:", "Fire:@250", fired, move, "Wait:@249", "Wait:@250"], "09 19 - 29"],
  [[end, "Fire:@9999"], "stuck"],
  [[move, (follower) => follower.nextPoint = () => undefined, "Fire:"], "stuck"],
]);

tableTest("a move in two halves", followed({}, { ">": '"{y:1}"; "{x:A}"' }), [
  [[move, ">", ">", fired, move, ">", ">"], "10 A 10 B"],
  [[">@300", ">"], "10 A"],
  [[move, ">", fired, move, ">"], "10 10"],
]);

tableTest("a rule for a question with no words", followed({ "": '"a"' }, {}), [
  [["@9999…", ""], "- a"],
]);

tableTest("a rule for any prompt", followed({ [ANY_PROMPT]: '"a"' }, {}), [
  [["Other:~"], "a"],
  [["Other:@9999…"], "-"],
]);

Deno.test("a follower is setting up while a named prompt has answers, and eager while any has", () => {
  const states = (setUp: Record<string, string>, turn: Record<string, string> = {}) => {
    const follower = new Follower({ setUp: rulesOf(setUp), turn: rulesOf(turn) });
    const before = [follower.isSettingUp, follower.isEager];
    answersOf(follower, ["Name:"]);
    return [before, [follower.isSettingUp, follower.isEager]];
  };
  assert.deepEqual(states({ "Name:": '"a"' }), [[true, true], [false, false]]);
  assert.deepEqual(states({ [ANY_PROMPT]: '"a"' }), [[false, true], [false, false]]);
  assert.deepEqual(states({}, { "Fire:": '"{x:0}{y:0}"' }), [[false, true], [false, true]]);
});

Deno.test("a move or a guess of a follower's is unproven until a message comes", () => {
  const follower = new Follower({
    setUp: rulesOf({ "Name:": '"a"; "b"' }),
    turn: rulesOf({ "Fire:": '"{x:0}{y:0}"' }),
  });
  follower.nextPoint = () => ({ x: 1, y: 2 });
  const unproven = ["Name:", "Other:", spoke, move, "Fire:", fired].map((step) => {
    answersOf(follower, [step]);
    return follower.unproven;
  });
  assert.deepEqual(unproven, [undefined, '"b"', undefined, undefined, '"12"', undefined]);
});

const CLICKS = [{ Place: 'click "a"' }, { Fire: "click grid 1 at {x:0},{y:0}" }] as const;
tableTest("a recipe in a window", followed(...CLICKS), [
  [[move, viewOf("Other")], "-"],
  [[move, viewOf("Fire"), viewOf("Place")], "click grid 1 at 0,9 -"],
  [[move, viewOf("Place"), viewOf("Other")], "click a click grid 1 at 0,9"],
  [[fired, move, viewOf("dialog: Other", "button A", "button B")], "-"],
  [[fired, move, viewOf("dialog: Other", "field", "button B")], "click grid 1 at 0,9"],
  [["Place"], "stuck"],
  [[
    fired,
    (follower) => follower.answer(questionIn(viewOf("dialog: Other"), 501)),
    viewOf("Other"),
  ], "stuck"],
]);

const SAME_WORDS = [{ Go: 'click "a"', Ready: 'click "b"' }, { Go: 'click "c"' }] as const;
tableTest("a window with the same words in set-up and in battle", followed(...SAME_WORDS), [
  [[move, ...["Go", "Go", "Ready", "Go"].map((text) => viewOf(text))], "click a - click b click c"],
]);

const heard = (explorer: Explorer) => explorer.hear();
const MENU = viewOf("Hm", "button Random", "button Start");

tableTest("guessing", (steps: readonly Step<Explorer>[]) => {
  return answersOf(new Explorer("client", new Attempt()), steps);
}, [
  [["Name:…"], "-"],
  [["Name:~"], "Player"],
  [["Hm@699~", "Hm@700~"], "- client"],
  [["A", "B", "C", "D"], "client {host} {port} "],
  [times(3, "Name:"), "Player Player stuck"],
  [["Name:", "Name:", heard, "Name:"], "Player Player Player"],
  [["Name:", "Invalid\nName:"], "Player stuck"],
  [["Name:", "Invalid"], "Player stuck"],
  [["Name:", "Invalid\nPort:"], "Player {port}"],
  [["Name:", heard, "Invalid\nName:"], "Player Player"],
  [["No bad words\nName:", "No bad words\nName:"], "Player Player"],
  [["Name:", viewOf("dialog: Invalid", "button OK")], "Player stuck"],
  [["Name:", viewOf("dialog: Welcome", "button OK")], "Player click OK"],
  [[MENU, viewOf("dialog: Invalid", "button OK")], "click Random click OK"],
  [[MENU, MENU], "click Random click Start"],
  [[MENU, takeBack, MENU], "click Random click Start"],
  [times(121, "Press Enter"), `${" ".repeat(120)}stuck`],
]);

Deno.test("questions are counted once each, and a guess is unproven until a message comes", () => {
  const explorer = new Explorer("client", new Attempt());
  answersOf(explorer, ["Name 1:", "Name 2:", ">", ">"]);
  assert.deepEqual([explorer.questions, explorer.unproven], [3, '"client"']);
  explorer.hear();
  assert.equal(explorer.unproven, undefined);
});
