import { type Bot, changed, crash, serving, usual } from "./changes.ts";
import { DESTROYED, StudentBot } from "./student_bot.ts";

const inDialect = (extra: number, first: number) => {
  const shifted = (body: number[], by: number) =>
    body.map((value, n) => n === 0 || n === 3 || body[0] === 7 ? value : value + by);
  return changed({
    frame: (_, body) => [5, body.length + extra, ...shifted(body, first), 6],
    async receive(bot) {
      const [, length] = await bot.read(2);
      const body = await bot.read(Math.max(0, length! - extra) + 1);
      if (body.pop() !== 6 || shifted(body, -first).includes(-1)) crash("bad frame");
      return shifted(body, -first);
    },
  });
};
const revealing = (frames: (bot: StudentBot) => number[][]) =>
  changed({
    async attack(bot) {
      const result = await usual.attack.call(bot);
      for (const body of result === DESTROYED ? frames(bot) : []) await bot.send(body);
      return result;
    },
  });

/** Odd but legal programs, and the notes that each gets. */
export const ODDITIES: Record<string, [Bot, string[]]> = {
  "the plain bot": [StudentBot, []],
  "the plain server": [serving((isOurs) => [7, isOurs ? 9 : 8]), []],
  "counting the whole frame, and from 1": [inDialect(3, 1), [
    "framing.length-form",
    "framing.first-coordinate",
  ]],
  "counting the end marker": [inDialect(1, 0), ["framing.length-form"]],
  "counting from 1": [inDialect(0, 1), ["framing.first-coordinate"]],
  "a lone Tug": [changed({ place: (bot) => usual.place.call(bot, [[16, 2]]) }), []],
  "firing row by row": [
    changed({
      aim: (bot) =>
        usual.aim.call(Object.assign(bot, { untried: bot.untried.sort((a, b) => b - a) })),
    }),
    [],
  ],
  "firing at random, with repeats": [
    changed({ aim: ({ random }) => [random.below(10), random.below(10)] }),
    [],
  ],
  "revealing by cells": [
    revealing(({ ships }) => ships.flatMap(({ cells }) => cells.map((cell) => [21, cell % 10, 0]))),
    ["ending.reveal"],
  ],
  "revealing a Tug that is not there": [revealing(() => [[21, 16, 0, 1, 0, 0]]), ["ending.reveal"]],
};
