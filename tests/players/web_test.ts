import assert from "node:assert/strict";
import type { PageMessage } from "../../lib/battleships/page/messages.ts";
import type { BoardState } from "../../lib/battleships/page/state.ts";
import { parseCell } from "../../lib/battleships/rules/cell.ts";
import { narrateAbort } from "../../lib/battleships/rules/narration.ts";
import { Finished, InputError } from "../../lib/common/errors.ts";
import { Random } from "../../lib/common/random.ts";
import { sleep } from "../../lib/common/wait.ts";
import type { PageMessage as TankMessage } from "../../lib/tank/page/messages.ts";
import type { ArenaState } from "../../lib/tank/page/state.ts";
import { World } from "../../lib/tank/rules/world.ts";
import type { WebServer } from "../../lib/web/server.ts";
import { hintFor, hintInWords, reviewOf } from "../../players/battleships/hint.ts";
import { WebPlayer } from "../../players/battleships/web.ts";
import type { PlayerContext } from "../../players/local_player.ts";
import { namesPerson, namesProgram, parsePlayerSpec } from "../../players/spec.ts";
import { openTankBot } from "../../players/tank/bots.ts";
import { openTankPlayer } from "../../players/tank/registry.ts";
import { spectatorDisplay } from "../../players/tank/web.ts";
import { setupOf, tankOf } from "../lib/tank/rules/fixtures.ts";
import { Desk } from "../support/desk.ts";
import { scratchFile } from "../support/files.ts";
import { SMALL_FLEET, viewAfter, WON_GAME } from "../support/views.ts";
import { virtualTest } from "../support/virtual_time.ts";

const SCENE = new World(setupOf(), 1).scene([]);

/** A desk with a browser in memory, which keeps every state that it is sent. */
function browser<State, Message>() {
  const desk = new Desk();
  const states: State[] = [];
  const opening = Promise.withResolvers<void>();
  let isWatched = false;
  function setWatched(isNow: boolean) {
    isWatched = isNow;
    opening.resolve();
  }
  let receive: (message: Message) => void;
  const web = {
    addPage(_app: unknown, onMessage: typeof receive) {
      receive = onMessage;
      return {
        url: "URL",
        opened: opening.promise,
        isWatched: () => isWatched,
        close() {},
        publish: (state: State) => states.push(state),
      };
    },
  } as unknown as WebServer;
  const { output, random, signal, stop } = desk.context;
  const context: PlayerContext = { output, random, signal, stop, isFullScreen: false, web };
  return { desk, context, states, setWatched, send: (message: Message) => receive(message) };
}

Deno.test("a person in a browser places, fires, and sees a notice only before the game", async () => {
  const { desk, context, states, send } = browser<BoardState, PageMessage>();
  const player = new WebPlayer(context);
  player.notify("Join us.");
  assert.equal(desk.printed(), "Open URL in a browser.\nJoin us.\n");
  const placing = player.placeFleet(context.signal);
  assert.deepEqual([states.at(-1)!.view.phase, states.at(-1)!.notice], ["placing", "Join us."]);
  send({ type: "place", ships: [...SMALL_FLEET.ships] });
  assert.deepEqual((await placing).ships, SMALL_FLEET.ships);
  assert.throws(() => send({ type: "place", ships: [...SMALL_FLEET.ships] }), InputError);

  const view = viewAfter("", "");
  player.observe({ type: "start", first: "you" }, view);
  player.notify("Late news.");
  const aiming = player.chooseShot(view, context.signal);
  const cell = parseCell("B7");
  send({ type: "fire", cell });
  const { pendingShot, notice, hint, offersRematch } = states.at(-1)!;
  assert.deepEqual([await aiming, pendingShot, notice, hint?.length, offersRematch], [
    cell,
    cell,
    "",
    100,
    false,
  ]);
  send({ type: "leave" });
  assert.deepEqual(desk.stops.map(({ message }) => message), ["You left the game."]);
});

Deno.test("a result stays in the browser until it is seen, and a rematch only if offered", async () => {
  const { desk, context, states, send } = browser<BoardState, PageMessage>();
  const player = new WebPlayer(context);
  player.observe({ type: "end", outcome: WON_GAME.outcome! }, WON_GAME);
  assert.match(desk.printed(), /You win in 5 shots\.\n$/);
  assert.throws(() => send({ type: "rematch", accept: true }), /No rematch is on offer/);
  player.placeFleet(context.signal);
  const { previous, review, layoutSeed } = states.at(-1)!;
  assert.deepEqual([previous, review?.you.length], [WON_GAME, 5]);
  send({ type: "continue" });
  assert.deepEqual([states.at(-1)!.previous, states.at(-1)!.review], [undefined, undefined]);
  for (const accept of [false, true]) {
    const asking = player.wantsRematch();
    assert.ok(states.at(-1)!.offersRematch);
    send({ type: "rematch", accept });
    assert.deepEqual([await asking, states.at(-1)!.mayFinish], [accept, accept]);
  }
  player.placeFleet(context.signal);
  assert.notEqual(states.at(-1)!.layoutSeed, layoutSeed);
  send({ type: "leave" });
  assert.ok(desk.stops[0] instanceof Finished);
});

Deno.test("when one of two people on a machine leaves, only they are told that they left", () => {
  const stopping = new AbortController();
  const stop = (reason: Error) => stopping.abort(reason);
  const pages = [1, 2].map(() => browser<BoardState, PageMessage>());
  const players = pages.map(({ context }) =>
    new WebPlayer({ ...context, signal: stopping.signal, stop })
  );
  pages[0]!.send({ type: "leave" });
  const outcome = { result: "aborted", error: stopping.signal.reason.message } as const;
  for (const player of players) player.observe({ type: "end", outcome }, { ...WON_GAME, outcome });
  assert.deepEqual(pages.map(({ states }) => narrateAbort(states.at(-1)!.view.outcome)), [
    "You left the game.",
    "Your opponent left.",
  ]);
});

virtualTest(
  "a page that is gone is reported, and leaves only once an opponent has waited",
  async () => {
    const { desk, context, setWatched } = browser<BoardState, PageMessage>();
    let hasCompany = false;
    const player = new WebPlayer({ ...context, hasCompany: () => hasCompany });
    async function printedIn(seconds: number, isWatched: boolean) {
      desk.printed();
      setWatched(isWatched);
      await sleep(seconds * 1000);
      return desk.printed();
    }
    player.placeFleet(context.signal);
    await printedIn(0.5, true);
    assert.equal(await printedIn(2, false) + await printedIn(1, true), "", "a reload");
    assert.equal(
      await printedIn(600, false),
      "The page is closed or out of reach. Open URL to carry on.\n",
    );
    hasCompany = true;
    assert.equal(await printedIn(119, false) + await printedIn(1, true), "The page is back.\n");
    player.place(SMALL_FLEET);
    assert.match(
      await printedIn(600, false),
      /Open URL.*\n.*wait 2 minutes, you leave the game\.\n$/,
    );
    player.chooseShot(viewAfter("", ""), context.signal);
    await printedIn(119, false);
    assert.equal(desk.stops.length, 0);
    assert.match(await printedIn(1, false), /your opponent has waited 2 minutes/);
    assert.deepEqual(desk.stops.map(({ message }) => message), ["You left the game."]);

    await printedIn(1, true);
    const answer = player.wantsRematch();
    await printedIn(120, false);
    assert.deepEqual([await Promise.race([answer, sleep(1)]), desk.stops.length], [false, 1]);
    player.close();
  },
);

Deno.test("a hint is for a game that is on, and a review for one that is over", () => {
  const view = viewAfter("A3", "J9");
  const views = [
    view,
    { ...view, phase: "their-turn" } as const,
    WON_GAME,
    viewAfter("", "", { phase: "over" }),
  ];
  assert.deepEqual(views.map((view) => Boolean(hintFor(view))), [true, true, false, false]);
  assert.deepEqual(views.map((view) => Boolean(reviewOf(view))), [false, false, true, false]);
  assert.match(hintInWords(view), /^Likeliest: A4 \(\d\d%\), A2 \(\d\d%\), \w+ \(\d\d%\)\.$/);
});

virtualTest(
  "a tank in a browser takes presses, and a hold until it is let go or not heard of",
  async () => {
    const { desk, context, send } = browser<ArenaState, TankMessage>();
    const { newPlayer } = openTankPlayer("web", context);
    assert.equal(desk.printed(), "Open URL in a browser to drive your tank.\n");
    send({ type: "drive", command: "down" });
    const player = newPlayer();
    async function commandAfter(waitMs: number, ...messages: TankMessage[]) {
      messages.forEach(send);
      await sleep(waitMs);
      return player.nextCommand(SCENE, tankOf());
    }
    const hold = { type: "hold", command: "left" } as const;
    assert.equal(await commandAfter(0), undefined);
    assert.equal(
      await commandAfter(900, { type: "drive", command: "up" }, { type: "release" }),
      "up",
    );
    assert.equal(await commandAfter(399, hold), "left");
    assert.equal(await commandAfter(400, hold), undefined);
    assert.equal(await commandAfter(0, hold, { type: "release" }), undefined);
  },
);

virtualTest("a driver's offer to play again outlasts a reload, and not a closed page", async () => {
  const { context, setWatched } = browser<ArenaState, TankMessage>();
  let answer: boolean | undefined;
  openTankPlayer("web", context).wantsAnother!().then((given) => answer = given);
  for (const [isWatched, seconds] of [[true, 600.5], [false, 5], [true, 1], [false, 7]] as const) {
    setWatched(isWatched);
    await sleep(seconds * 1000);
    assert.equal(answer, undefined);
  }
  await sleep(1000);
  assert.equal(answer, false);
});

Deno.test("an onlooker is sent a frame only when the arena, the second or the notice changes", () => {
  const { context, states } = browser<ArenaState, never>();
  const display = spectatorDisplay(context);
  for (const now of [0, 999, 1000, 1500]) display.show({ ...SCENE, now });
  display.show({ ...SCENE, now: 1600, tanks: [] });
  display.notify("Join us.");
  display.show({ ...SCENE, now: 1700, tanks: [], phase: "lobby" });
  assert.deepEqual(states.map(({ scene, notice }) => `${scene.now}${notice}`), [
    "0",
    "1000",
    "1600",
    "1700Join us.",
  ]);
});

Deno.test("a player's name says whether it is a person, a bot or a program", () => {
  const levels = new Map([["ai", 1]]);
  assert.deepEqual([" WEB ", "AI", "Script:My.txt"].map((text) => parsePlayerSpec(text, levels)), [
    { kind: "web" },
    { kind: "ai", level: 1 },
    { kind: "script", path: "My.txt" },
  ]);
  assert.throws(
    () => parsePlayerSpec("script:", levels),
    /The players are human, web, ai and script:FILE/,
  );
  assert.throws(() => openTankBot("human", new Random(1)), /needs a person/);
  const names = [
    " Human",
    "web",
    "ai:hunt",
    "script:a",
    "EXEC:a",
    scratchFile("bot.py", ""),
    "webs",
  ];
  assert.deepEqual(names.filter(namesPerson), names.slice(0, 2));
  assert.deepEqual(names.filter(namesProgram), names.slice(4, 6));
});
