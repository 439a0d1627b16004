import assert from "node:assert/strict";
import { h } from "preact";
import { drawn } from "../../../support/page_parts.ts";
import { Battle, newsOf } from "../../../../lib/battleships/page/battle.tsx";
import { Dockyard } from "../../../../lib/battleships/page/dockyard.tsx";
import { Game } from "../../../../lib/battleships/page/game.tsx";
import { Replay } from "../../../../lib/battleships/page/replay.tsx";
import { ShipArt } from "../../../../lib/battleships/page/ship_art.tsx";
import type { BoardState } from "../../../../lib/battleships/page/state.ts";
import { Status } from "../../../../lib/battleships/page/status.tsx";
import { CELLS, parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { Draft } from "../../../../lib/battleships/rules/draft.ts";
import { newPlacer, type Placer } from "../../../../lib/battleships/rules/placer.ts";
import { DOCKYARD, parseShip } from "../../../../lib/battleships/rules/ship.ts";
import { type GameEvent, NEW_GAME } from "../../../../lib/battleships/rules/view.ts";
import { withReplaced } from "../../../support/fake_system.ts";
import { SMALL_FLEET, viewAfter, WON_GAME } from "../../../support/views.ts";
import { WON_GAME as EVENTS } from "../rules/fixtures.ts";

const MIDGAME = viewAfter("A1 B1 A3", "A3 J9 J8");
const HINT = CELLS.map(() => 0.126).with(99, 0.252);

function pageOf(changes: Partial<BoardState>, isLive = true) {
  const state: BoardState = {
    page: "board",
    view: MIDGAME,
    hint: undefined,
    notice: "",
    layoutSeed: "1",
    offersRematch: false,
    ...changes,
  };
  return drawn(h(Game, { state, isLive }));
}

Deno.test("a game offers only the buttons that can do something now", () => {
  const leave = "Leave, Keep playing, Leave the game";
  const rows: [Partial<BoardState>, string, string][] = [
    [{}, leave, ""],
    [{ view: { ...MIDGAME, phase: "their-turn" }, hint: HINT }, `Hint ?, ${leave}`, "Hint ?"],
    [{ view: { ...MIDGAME, phase: "waiting" } }, leave, ""],
    [{ mayFinish: true }, "Finish", ""],
    [{ view: WON_GAME, mayFinish: true }, "Finish", ""],
    [{ view: WON_GAME, offersRematch: true }, "Rematch, Finish", ""],
    [{ view: NEW_GAME, previous: WON_GAME, hint: HINT }, `${leave}, Next game`, ""],
    [
      {
        view: { ...WON_GAME, outcome: { result: "aborted", fault: "closed" } },
        offersRematch: true,
      },
      "Wait for another player, Finish",
      "",
    ],
  ];
  for (const [state, live, cutOff] of rows) {
    assert.deepEqual([true, false].map((isLive) => pageOf(state, isLive).buttons.join(", ")), [
      live,
      cutOff,
    ]);
  }
});

Deno.test("each button sends its own message, and no shot follows one that is unanswered", async () => {
  assert.deepEqual(await pageOf({}).click("C7", "Keep playing", "Leave the game"), [{
    type: "fire",
    cell: "C7",
  }, { type: "leave" }]);
  assert.deepEqual(await pageOf({ pendingShot: parseCell("E5") }).click("C7"), []);
  assert.deepEqual(
    await pageOf({ view: WON_GAME, offersRematch: true }).click("Rematch", "Finish"),
    [{ type: "rematch", accept: true }, { type: "rematch", accept: false }],
  );
  assert.deepEqual(await pageOf({ previous: WON_GAME }).click("Next game"), [{ type: "continue" }]);
  assert.deepEqual(
    await pageOf({ view: NEW_GAME, startingShips: SMALL_FLEET.ships }).click(
      "Start the game with 2 of 6 ships",
    ),
    [{ type: "place", ships: ["tug A1 across", "submarine A3 down"] }],
  );
});

Deno.test("the advice follows the placing, and how to fire is said only before the first shot", () => {
  const placing = (...ships: string[]) =>
    pageOf({ view: NEW_GAME, startingShips: ships.map(parseShip) }).text;
  assert.match(
    placing(),
    /Click a cell for the Aircraft carrier, going across\..*must have at least one Tug/,
  );
  assert.match(
    placing(...DOCKYARD.map((type, n) => `${type} A${n + 1} across`)),
    /Click a ship to change it/,
  );
  const fresh = viewAfter("", "");
  const states = [{ view: fresh }, {}, { view: fresh, pendingShot: parseCell("A1") }];
  assert.deepEqual(states.map((state) => pageOf(state).text.includes("waters to fire")), [
    true,
    false,
    false,
  ]);
});

Deno.test("a screen reader is told each cell's ship, mark and chance", () => {
  const { cells, text, html } = drawn(h(Battle, { view: MIDGAME, hint: HINT }));
  assert.deepEqual([0, 20, 89, 100, 120, 102, 199].map((index) => cells[index]), [
    "A1, Tug",
    "A3, Submarine, hit",
    "J9, miss",
    "A1, Tug, sunk",
    "A3, hit",
    "C1, 13% chance",
    "J10, 25% chance",
  ]);
  assert.match(
    text,
    /^Your fleet They: 1 hit in 3 shots .*Nothing sunk yet Their waters You: 3 hits in 3 shots .*Sunk:/,
  );
  assert.match(text, /Log They fire at J8: miss\. You fire at A3: hit\./);
  assert.deepEqual(html.match(/(?<=class="ship)( wreck)?(?= ?" transform)/g), [
    "",
    "",
    " wreck",
    "",
  ]);
  assert.deepEqual([...new Set(html.match(/(?<=opacity=")[\d.]+/g))], ["0.09375", "0.75"]);
  assert.equal(html.match(/class="last-shot"/g)!.length, 2);
  assert.match(html, /translate\(380 340\)"><g class="marker miss"><circle/);
});

Deno.test("a ship is drawn from its top-left cell, and turned if it lies down", () => {
  const transformOf = (ship: string) =>
    /transform="(.*?)"/.exec(drawn(h(ShipArt, { ship: parseShip(ship) })).html)![1];
  assert.deepEqual(["tug B3 across", "tug B3 down"].map(transformOf), [
    "translate(40 80)",
    "translate(40 80) rotate(90 20 20)",
  ]);
});

Deno.test("the dockyard marks what is placed, and presses the ship in hand or selected", async () => {
  const tug = parseShip("tug A1 across");
  const placer: Placer = { ...newPlacer(new Draft([tug])), held: "tug" };
  const changes: Placer[] = [];
  const dockyardOf = (placer: Placer) =>
    drawn(h(Dockyard, { placer, onChange: (next) => changes.push(next), onGrab() {} }));
  const pressedIn = (placer: Placer) =>
    dockyardOf(placer).html.match(/(?<=aria-pressed=")\w+/g)!.indexOf("true");
  assert.deepEqual(dockyardOf(placer).buttons.slice(3), [
    "Submarine 3 cells",
    "Tug placed",
    "Tug 2 cells",
  ]);
  assert.deepEqual([pressedIn(placer), pressedIn({ ...placer, selected: tug })], [5, 4]);
  await dockyardOf(placer).click("Submarine 3 cells", "Tug placed");
  await dockyardOf({ ...placer, selected: tug }).click("Tug placed");
  assert.deepEqual(changes.map(({ held, selected }) => selected ?? held), [
    "submarine",
    tug,
    "tug",
  ]);
});

Deno.test("the news is the latest shots, only the last of a finished game, or why it stopped", () => {
  const news = (outcome: typeof WON_GAME.outcome) => newsOf({ ...MIDGAME, outcome }, 2).join("");
  assert.equal(news(undefined), "You fire at A3: hit.They fire at J8: miss.");
  assert.equal(news({ result: "loss" }), "They fire at J8: miss.");
  assert.equal(news({ result: "aborted", fault: "closed" }), "Your opponent left.");
  const outcome = { result: "win", forfeitedBy: ["opponent"], error: "Bo forfeits." } as const;
  assert.equal(news(outcome), "Bo forfeits.");
  const status = (isNeutral: boolean) =>
    drawn(h(Status, { view: { ...WON_GAME, outcome }, lines: [], isNeutral })).html;
  assert.match(status(false), /"status panel win".*You win by forfeit/);
  assert.match(status(true), /"status panel waiting"/);
});

Deno.test("a replay opens before the first shot, and warns of a record that is cut or false", () => {
  const replayOf = (events: GameEvent[], problem?: string) =>
    drawn(h(Replay, { games: [{ title: "Game 1", events, problem }] })).text;
  const whole: GameEvent[] = [...EVENTS, { type: "end", outcome: { result: "win" } }];
  assert.match(replayOf(whole), /Back Play Step Shot 0 of 3 Your shot comes next\./);
  assert.match(replayOf(EVENTS.slice(0, 4)), /The record stops after shot 2,/);
  assert.match(replayOf(whole, "It lied."), /fails verification after shot 3\. It lied\./);
});

Deno.test("the hint is drawn only once it is turned on, which a reload remembers", async () => {
  async function hintAfter(saved: Record<string, string>) {
    const sessionStorage = { getItem: (key: string) => saved[key] ?? null };
    const { cells, html } = await withReplaced(
      globalThis,
      { sessionStorage, location: { pathname: "/ann/" } },
      () => pageOf({ hint: HINT }),
    );
    return [cells.at(-1), html.includes('aria-pressed="true"')];
  }
  assert.deepEqual(await hintAfter({ "/ann/hint": "true" }), ["J10, 25% chance", true]);
  for (const [key, value] of [["/ann/hint", "false"], ["/bo/hint", "true"], ["/ann/hint", "{"]]) {
    assert.deepEqual(await hintAfter({ [key!]: value! }), ["J10", false]);
  }
});
