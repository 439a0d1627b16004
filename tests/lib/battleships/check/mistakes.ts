// Programs with one mistake each: the bot, the one case that must fail, and the cause to be given.
import {
  answering,
  type Bot,
  changed,
  crash,
  framing,
  learning,
  overrunning,
  serving,
  sinking,
  usual,
} from "./changes.ts";
import { DESTROYED, DOCKYARD, FIRE, HIT, MISS, REPEAT, StudentBot, SUNK } from "./student_bot.ts";

export const LOCAL_MISTAKES: Record<string, [Bot, string, RegExp]> = {
  "one length for every frame": [
    framing((body) => [5, 3, ...body, 6]),
    "framing.length",
    /SUNK a length of 3/,
  ],
  "no end marker after SUNK": [
    framing((body) => [5, body.length, ...body, ...body.length > 3 ? [] : [6]]),
    "framing.markers",
    /^$/,
  ],
  "a wrong code for PREVIOUS_COORD": [
    answering(([type, ...rest]) => [type === REPEAT ? 1 : type!, ...rest]),
    "framing.message-type",
    /uses 1 as/,
  ],
  "reading up to the next 6": [
    changed({
      async receive(bot) {
        const frame = [];
        while (frame.at(-1) !== 6) frame.push(...await bot.read(1));
        return frame.length < 5 || (frame[2] !== 7 && frame.length < 6)
          ? crash("short frame")
          : frame.slice(2, -1);
      },
    }),
    "framing.marker-coordinates",
    /6 as a coordinate/,
  ],
  "one frame for each read": [
    changed({
      async receive(bot) {
        const data: number[] = [];
        while (data.length < (data[1] ?? 0) + 3) data.push(...await bot.readChunk());
        return data.slice(2, 2 + data[1]!);
      },
    }),
    "framing.joined",
    /two frames came in one read/,
  ],
  "trusting one read to fill the buffer": [
    changed({
      async read(bot, count) {
        if (bot.buffer.length === 0) bot.buffer = await bot.readChunk();
        return bot.buffer.length < count ? crash("short read") : bot.buffer.splice(0, count);
      },
    }),
    "framing.split",
    /a byte at a time/,
  ],
  "always firing first": [
    changed({ starts: (bot) => bot.receive().then(() => true) }),
    "start.checker-first",
    /fires first even when/,
  ],
  "never firing first": [
    changed({ starts: (bot) => bot.receive().then(() => false) }),
    "start.program-first",
    /^$/,
  ],
  "PLAYER with 0 or 1": [serving((isOurs) => [7, Number(isOurs)]), "start.player", /^$/],
  "no PLAYER": [serving(() => undefined), "start.player", /^$|without first sending PLAYER/],
  "swapping x and y in answers": [
    answering(([type, x, y, ...ship]) => [type!, y!, x!, ...ship]),
    "defending.answers",
    /swaps x and y/,
  ],
  "an array of nine": [
    answering((answer) => answer[1] === 9 || answer[2] === 9 ? crash("index 9") : answer),
    "defending.corners",
    /index 9/,
  ],
  "answering a repeat MISS": [
    answering(([type, ...rest]) => [type === REPEAT ? MISS : type!, ...rest]),
    "defending.repeat-water",
    /answers MISS to a cell/,
  ],
  "answering a repeated hit HIT": [
    answering(([type, x, y, ...rest], bot) => {
      const isOnShip = bot.ships.some(({ cells }) => cells.includes(10 * y! + x!));
      return [type === REPEAT && isOnShip ? HIT : type!, x!, y!, ...rest];
    }),
    "defending.repeat-hit",
    /answers HIT to a cell/,
  ],
  "keeping the turn after a repeat": [
    changed({ keepsTurn: (_, result) => result === REPEAT }),
    "defending.repeat-water",
    /^$/,
  ],
  "never saying SUNK": [
    answering((a) => a[0] === SUNK ? [HIT, a[1]!, a[2]!] : a),
    "defending.sinking",
    /never answered SUNK/,
  ],
  "crashing when a ship sinks": [
    answering((a) => a.length > 3 ? crash("null ship") : a),
    "defending.sinking",
    /null ship/,
  ],
  "ships that overlap": [changed({ fits: () => true }), "defending.sinking", /./],
  "a length for a ship's code": [
    sinking(([code, ...extent]) => [DOCKYARD.find(([other]) => other === code)![1], ...extent]),
    "defending.wreck-type",
    /length in place of its code/,
  ],
  "calling every ship a Tug": [
    sinking(([, ...extent]) => [16, ...extent]),
    "defending.wreck-type",
    /wrong code/,
  ],
  "minX, minY, maxX, maxY": [
    sinking(([code, a, b, c, d]) => [code, a, c, b, d]),
    "defending.wreck-extent",
    /middle two are swapped/,
  ],
  "y before x in an extent": [
    sinking(([code, a, b, c, d]) => [code, c, d, a, b]),
    "defending.wreck-extent",
    /y values before/,
  ],
  "maximums one too large": [
    sinking(([code, a, b, c, d]) => [code, a, b! + 1, c, d! + 1]),
    "defending.wreck-extent",
    /one too large/,
  ],
  "a fleet with no Tug": [
    changed({ place: (bot) => usual.place.call(bot, DOCKYARD.slice(0, 4)) }),
    "defending.legal-fleet",
    /^$/,
  ],
  "two Submarines": [
    changed({
      place: (bot) => usual.place.call(bot, [[20, 5], [18, 4], [17, 3], [17, 3], [16, 2]]),
    }),
    "defending.legal-fleet",
    /^$/,
  ],
  "firing below the bottom": [
    overrunning((x, y) => y === 9 && [x, 10]),
    "attacking.on-board",
    /follows up its hit on [A-J]10/,
  ],
  "firing left of the board": [
    overrunning((x, y) => x === 0 && [-1, y]),
    "attacking.on-board",
    /follows up its hit on A/,
  ],
  "overrunning only at one corner": [
    overrunning((x, y) => x === 9 && y === 0 && [10, 0]),
    "attacking.on-board",
    /hit on J1 /,
  ],
  "a random number up to 10": [
    changed({
      aim: (bot) => bot.random.below(8) ? usual.aim.call(bot) : [10, bot.random.below(10)],
    }),
    "attacking.on-board",
    /^$|past the edge/,
  ],
  "crashing after a hit on an edge": [
    learning(([result, x]) => result === HIT && x === 9 && crash("index 10")),
    "attacking.on-board",
    /index 10/,
  ],
  "another turn after a hit": [
    changed({ keepsTurn: (_, result) => result === HIT }),
    "attacking.alternates",
    /after (answering )?HIT/,
  ],
  "crashing on HIT": [
    learning(([result]) => result === HIT && crash("no target list")),
    "attacking.answers",
    /no target list/,
  ],
  "reading three bytes of SUNK": [
    changed({
      async receive(bot) {
        const [start, length] = await bot.read(2);
        return start === 5
          ? (await bot.read(Math.min(3, length!) + 1)).slice(0, -1)
          : crash("bad start");
      },
    }),
    "attacking.sunk",
    /answered SUNK/,
  ],
  "always firing at A1": [
    changed({ aim: () => [0, 0] }),
    "attacking.finishes",
    /^It fires at A1 every time.$/,
  ],
  "ruling out cells next to a wreck": [
    learning(([result, , , , left, right, top, bottom], bot) => {
      const isNear = (x: number, y: number) =>
        x >= left! - 1 && x <= right! + 1 && y >= top! - 1 && y <= bottom! + 1;
      if (result === SUNK) {
        bot.untried = bot.untried.filter((cell) => !isNear(cell % 10, Math.floor(cell / 10)));
      }
    }),
    "attacking.touching",
    /but those next to a wreck/,
  ],
  "counting to six ships": [
    class extends StudentBot {
      sunk = 0;
      override async attack() {
        const result = await super.attack();
        this.sunk += Number(result >= SUNK);
        return result === DESTROYED && this.sunk < 6 ? SUNK : result;
      }
    },
    "attacking.lone-tug",
    /closes after sinking six/,
  ],
  "SUNK for the last ship": [
    answering(([type, ...rest]) => [type === DESTROYED ? SUNK : type!, ...rest]),
    "ending.destroyed-fleet",
    /SUNK for its last ship/,
  ],
  "SUNK for the last ship, and then DESTROYED_FLEET": [
    changed({
      async defend(bot) {
        const [, x, y] = await bot.receive();
        const [type, ...rest] = bot.answer(x!, y!);
        if (type === DESTROYED) await bot.send([SUNK, ...rest]);
        await bot.send([type!, ...rest]);
        return type!;
      },
      place: (bot) => usual.place.call(bot, [[16, 2], [17, 3], [20, 5]]),
    }),
    "ending.destroyed-fleet",
    /SUNK for its last ship/,
  ],
  "firing after it has lost": [
    changed({ defend: async (bot) => Math.min(SUNK, await usual.defend.call(bot)) }),
    "ending.close-after-loss",
    /goes on to fire/,
  ],
  "waiting after it has won": [
    changed({ attack: async (bot) => Math.min(SUNK, await usual.attack.call(bot)) }),
    "ending.close-after-win",
    /^$/,
  ],
  "moving ships once a hit is followed up": [
    changed({
      answer(bot, x, y) {
        const isHit = (cell: number) => bot.shotAtUs.has(cell);
        const struck = bot.ships.find(({ cells }) =>
          cells.includes(10 * y + x) && !cells.some(isHit)
        );
        const isWary = bot.ships.some(({ cells }) => cells.filter(isHit).length > 1);
        for (let tries = 0; struck && isWary && tries < 300; tries++) {
          const other = new StudentBot(bot.transport, bot.random);
          other.place([[struck.code, struck.cells.length]]);
          const { cells } = other.ships[0]!;
          if (!bot.fits(cells) || cells.some(isHit)) continue;
          struck.cells = cells;
          break;
        }
        return usual.answer.call(bot, x, y);
      },
    }),
    "honesty.fixed-fleet",
    /moves ships away/,
  ],
};

const wide = (values: number[]) => values.flatMap((value) => [0, 0, 0, value]);

/** These cannot exchange a frame. */
export const TOTAL_MISTAKES: Record<string, [Bot, string, RegExp]> = {
  "writing integers": [
    framing((body) => wide([5, body.length, ...body, 6])),
    "framing.markers",
    /^It writes four bytes/,
  ],
  "reading and writing integers": [
    changed({
      frame: (_, body) => wide([5, body.length, ...body, 6]),
      read: async (bot, count) =>
        (await usual.read.call(bot, 4 * count)).filter((_, n) => n % 4 === 3),
    }),
    "framing.markers",
    /^It reads and writes four bytes/,
  ],
  "leaving the type out of the length": [
    framing((body) => [5, body.length - 1, ...body, 6]),
    "framing.length",
    /leaves the type byte out/,
  ],
  "an enum's position for a code": [
    framing(([type, ...rest]) => [5, rest.length + 1, type! - FIRE, ...rest, 6]),
    "framing.message-type",
    /uses 0 as/,
  ],
  "closing at once": [
    changed({ play: () => Promise.resolve() }),
    "start.program-first",
    /closed without playing/,
  ],
  "never writing": [changed({ send: () => Promise.resolve() }), "start.program-first", /^$/],
};
