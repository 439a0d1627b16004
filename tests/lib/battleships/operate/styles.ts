// Ways in which a console game may ask for things, and mistakes that it may make.
import type { System } from "../../../support/fake_machine.ts";
import { changed } from "../check/changes.ts";
import { HIT, MISS, REPEAT, StudentBot, SUNK } from "../check/student_bot.ts";
import { askFor, askNumber, letter, lineOf, type Style } from "./console_game.ts";

export const byMenu: Style["role"] = async (system) => {
  const [choice] = await askFor(system, "1) Host a game\n2) Join a game\n3) Quit\n> ", /^([12])$/);
  return choice === "2" ? await system.ask("IP address: ") : undefined;
};

const square = async (system: System, prompt: string) => {
  const [column, row] = await askFor(system, prompt, /^([A-J])(10|[1-9])$/, "Not a square!\n");
  return [letter(column), Number(row) - 1];
};

export const SQUARES: Style = {
  role: byMenu,
  ship: async (system, name, length) =>
    lineOf(
      await square(system, `Where does your ${name} start? (e.g. B7): `),
      length,
      await system.ask("Horizontal or vertical? (h/v): ") === "h",
    ),
  shot: (system) => square(system, "Your shot: "),
};

const rowAndColumn = async (system: System) =>
  [await askNumber(system, "Row: "), await askNumber(system, "Column: ")].reverse();

const pair = async (system: System, prompt: string) =>
  (await askFor(system, prompt, /^(\d+),(\d+)$/, "Error.\n")).map((value) => Number(value) - 1);

/** It shows `listed` as the ships' names, and takes what `wordFor` makes of each. */
const namingShips = (listed: string, wordFor: (name: string) => string): Style => ({
  ...SQUARES,
  async ship(system, name, length) {
    const prompt = `Ships: ${listed}\nplace <ship> <x> <y> <h|v>\n> `;
    const form = new RegExp(`^place ${wordFor(name.toLowerCase())} (\\d) (\\d) ([hv])$`, "i");
    const [x, y, way] = await askFor(system, prompt, form, "Unknown ship.\n");
    return lineOf([Number(x), Number(y)], length, /h/i.test(way!));
  },
});

/** A style, and the rules for each turn that must be learnt from it. */
export const STYLES: Record<string, [Style, string[]]> = {
  "squares like B7": [SQUARES, ['"{x:A}{y:1}"']],
  "the same prompts for ships and shots, and a crash on anything but a number": [{
    role: async (system) =>
      await system.ask("Are you the server? (true/false)\n") === "true"
        ? undefined
        : await system.ask("Server: "),
    async ship(system, name, length) {
      system.print(`Placing ${name}\n`);
      const start = await rowAndColumn(system);
      return lineOf(start, length, await askNumber(system, "0 = across, 1 = down: ") === 0);
    },
    shot: rowAndColumn,
  }, ['"{y:0}"', '"{x:0}"']],
  "two ends, before it connects, with a form that only a complaint explains": [{
    role: byMenu,
    placesFirst: true,
    async ship(system, name) {
      const form = /^([a-j])(\d)-([a-j])(\d)$/;
      const ends = await askFor(
        system,
        `Both ends of the ${name}:\n`,
        form,
        "Bad. Try like b2-b5\n",
      );
      const [top, left, bottom, right] = ends.map((end, n) => n % 2 ? Number(end) : letter(end));
      return lineOf([left!, top!], right! - left! + bottom! - top! + 1, top === bottom);
    },
    shot: async (system) =>
      (await askFor(system, "Target:\n", /^([a-j])(\d)$/)).map((part, n) =>
        n ? Number(part) : letter(part)
      ).reverse(),
  }, ['"{y:a}{x:0}"']],
  "two ends, a number at a time": [{
    role: byMenu,
    async ship(system, name) {
      system.print(`Placing ${name}\n`);
      const ends = [];
      for (const prompt of ["Start row: ", "Start column: ", "End row: ", "End column: "]) {
        ends.push(await askNumber(system, prompt));
      }
      const [top, left, bottom, right] = ends;
      return lineOf([left!, top!], right! - left! + bottom! - top! + 1, top === bottom);
    },
    shot: rowAndColumn,
  }, ['"{y:0}"', '"{x:0}"']],
  "every cell of each ship": [{
    ...SQUARES,
    async ship(system, name, length) {
      const cells = [];
      while (cells.length < length) {
        cells.push(await square(system, `${name}, square ${cells.length + 1} of ${length}: `));
      }
      return cells;
    },
  }, ['"{x:A}{y:1}"']],
  "ships that it does not name, longest first": [{
    ...SQUARES,
    isLongestFirst: true,
    async ship(system, _, length) {
      const [x, y, way] = await askFor(system, "Next ship (x y H|V): ", /^(\d) (\d) ([HV])$/);
      return lineOf([Number(x), Number(y)], length, way === "H");
    },
  }, ['"{x:A}{y:1}"']],
  "a language that we do not know": [{
    role: async (system) =>
      await askNumber(system, "Valitse rooli:\n") === 1 ? await system.ask("Osoite:\n") : undefined,
    shot: (system) => pair(system, "Ammu:\n"),
  }, ['"{x:1},{y:1}"']],
  "a menu and a pause in every turn": [{
    role: byMenu,
    async shot(system) {
      await askFor(system, "1. Show the boards\n2. Fire\n3. Give up\nChoice: ", /^2$/);
      return square(system, "Square (A1-J10): ");
    },
    afterTurn: (system) => system.ask("Press Enter to continue"),
  }, ['"2"', '"{x:A}{y:1}"']],
  "a choice of ships that only an example explains": [{
    ...SQUARES,
    async role(system) {
      await askFor(system, "Letters of the ships you want, e.g. TTSCDA: ", /^[TSCDA]+$/, "No.\n");
      return byMenu(system);
    },
  }, ['"{x:A}{y:1}"']],
  "commands, which will not connect until the ships are placed": [{
    placesFirst: true,
    async ship(system, name, length) {
      if (name === "Tug") {
        system.print("place <x> <y> <h|v>   a ship\nhost   wait\nconnect <ip>   join\n");
        system.print("fire <x> <y>   shoot\n");
      }
      const refusal = "Place your ships first.\n";
      const [x, y, way] = await askFor(system, "> ", /^place (\d) (\d) ([hv])$/i, refusal);
      return lineOf([Number(x), Number(y)], length, /h/i.test(way!));
    },
    role: async (system) => (await askFor(system, "> ", /^(?:host|connect (\S+))$/, "What?\n"))[0],
    shot: async (system) => (await askFor(system, "> ", /^fire (\d) (\d)$/, "What?\n")).map(Number),
  }, ['"fire {x:0} {y:0}"']],
  "commands in its own words, which only /help lists, and no prompt": [{
    async role(system) {
      await askFor(system, "Ahoy. /help lists what you can do.\n", /^\/help$/);
      system.print("/anchor <port>\n/sail to <host>\n/moor <cell> facing <h|v>\n/lob <cell>\n");
      return (await askFor(system, "", /^(?:\/anchor \d+|\/sail to (\S+))$/, "Unknown.\n"))[0];
    },
    async ship(system, name, length) {
      const form = /^\/moor (\d) (\d) facing ([hv])$/;
      const [x, y, way] = await askFor(system, `The ${name} is next.\n`, form, "Unknown.\n");
      return lineOf([Number(x), Number(y)], length, way === "h");
    },
    shot: async (system) =>
      (await askFor(system, "Your turn.\n", /^\/lob (\d) (\d)$/, "Unknown.\n")).map(Number),
  }, ['"/lob {x:0} {y:0}"']],
  "a name of its own for a ship": [
    namingShips("tugs, sub, cruiser, destroyer, carrier", (name) => name.replace("marine", "")),
    ['"{x:A}{y:1}"'],
  ],
  "a name for a ship that it shows, and does not take": [
    namingShips("Tugboat, Submarine, Cruiser, Destroyer, Aircraft-carrier", String),
    ['"{x:A}{y:1}"'],
  ],
  "a board whose numbers suggest that it counts from 1, though it does not": [{
    role: byMenu,
    async shot(system) {
      system.print("10 shots or fewer wins a prize.\n");
      return (await askFor(system, "Your shot: ", /^(\d) (\d)$/, "Invalid.\n")).map(Number);
    },
  }, ['"{x:0} {y:0}"']],
  "cells that are numbered from 0 to 99": [{
    role: byMenu,
    async shot(system) {
      const cell = await askNumber(system, "Which square, from 0 to 99? ");
      return [cell % 10, Math.floor(cell / 10)];
    },
  }, ['"{y:0}{x:0}"']],
  "two ends, in a language that we do not know": [{
    ...SQUARES,
    async ship(system, _, length) {
      system.print(`Laiva (${length} ruutua)\n`);
      const [first, last] = [await square(system, "Keula: "), await square(system, "Ahteri: ")];
      return lineOf(first, last[0]! - first[0]! + last[1]! - first[1]! + 1, first[1] === last[1]);
    },
  }, ['"{x:A}{y:1}"']],
  "a command for firing that only a complaint names": [{
    role: byMenu,
    shot: async (system) =>
      (await askFor(system, "cmd> ", /^zap (\d) (\d)$/, "usage: zap <x> <y>   shoot\n")).map(
        Number,
      ),
  }, ['"zap {x:0} {y:0}"']],
  "an address with its default in brackets": [{
    ...SQUARES,
    role: async (system) =>
      await system.ask("Host? (y/n) ") === "y"
        ? undefined
        : await system.ask("Server [localhost]: "),
  }, ['"{x:A}{y:1}"']],
  "no prompt at all for a shot": [{
    role: byMenu,
    shot: async (system) => (await askFor(system, "", /^(\d) (\d)$/)).map(Number),
  }, ['"{x:0} {y:0}"']],
};

export const answering = (change: (answer: number[]) => number[]) =>
  changed({ answer: (bot, x, y) => change(StudentBot.prototype.answer.call(bot, x, y)) });

export const MISTAKES: Record<string, typeof StudentBot> = {
  "defending.wreck-extent": answering((all) =>
    all.length > 3 ? [0, 1, 2, 3, 4, 6, 5, 7].map((n) => all[n]!) : all
  ),
  "defending.repeat-water": answering((
    [code, ...rest],
  ) => [code === REPEAT ? MISS : code!, ...rest]),
  "attacking.alternates": changed({ keepsTurn: (_, result) => result === HIT }),
  "defending.sinking": answering((all) => {
    if (all[0] === SUNK) throw new Error("NullPointerException");
    return all;
  }),
};
