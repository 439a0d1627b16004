import assert from "node:assert/strict";
import { formatCell } from "../../../lib/battleships/rules/cell.ts";
import type { Fleet } from "../../../lib/battleships/rules/fleet.ts";
import { formatShip } from "../../../lib/battleships/rules/ship.ts";
import { Random } from "../../../lib/common/random.ts";
import { everyBot, openBot } from "../../../players/battleships/bots.ts";
import { LineHuman } from "../../../players/battleships/line_human.ts";
import { openPlayer, type PlayerOptions } from "../../../players/battleships/registry.ts";
import { ScreenHuman } from "../../../players/battleships/screen_human.ts";
import { Desk } from "../../support/desk.ts";
import { scratchFile } from "../../support/files.ts";
import { viewAfter } from "../../support/views.ts";

const { signal } = new AbortController();
const MOVES = scratchFile("moves.txt", "tug C3 down\nB2 D4");
const SHOTS_ONLY = scratchFile("shots.txt", "B2");

const open = (text: string, changes: Partial<PlayerOptions> = {}) =>
  openPlayer(text, Object.assign(new Desk().context, changes));

function twoFleets(...args: Parameters<typeof open>) {
  const { newPlayer } = open(...args);
  return [1, 2].map(() => (newPlayer("").placeFleet(signal) as Fleet).ships.map(formatShip).join());
}

Deno.test("a person gets the screen or lines, and a bot is no person", () => {
  assert.ok(open("human").person instanceof LineHuman);
  assert.ok(open("human", { isFullScreen: true }).person instanceof ScreenHuman);
  assert.equal(open("ai:hunt").person, undefined);
  assert.throws(() => openBot("human", { random: new Random(1) }), /"human" needs a person/);
  assert.equal([...everyBot(new Random(1)).values()].at(-1)!.label, "Strongest (ai)");
});

Deno.test("a file's fleet is used in every game, and a random one changes", () => {
  assert.deepEqual(twoFleets(`script:${MOVES}`), ["tug C3 down", "tug C3 down"]);
  assert.deepEqual(twoFleets("ai:hunt", { fleet: MOVES }), ["tug C3 down", "tug C3 down"]);
  assert.equal(new Set(twoFleets(`script:${MOVES}`, { fleet: "random" })).size, 2);
  assert.equal(new Set(twoFleets(`script:${SHOTS_ONLY}`)).size, 2);
  assert.throws(() => open("ai:hunt", { fleet: SHOTS_ONLY }), /shots.txt has no ships/);
});

Deno.test("a script fires its shots in order, and then only an AI can take over", async () => {
  const shot = async (fired: string, fallback?: string) => {
    const player = open(`script:${MOVES}`, { fallback }).newPlayer("");
    return formatCell(await player.chooseShot(viewAfter(fired, ""), signal));
  };
  assert.deepEqual([await shot(""), await shot("B2", "ai:hunt")], ["B2", "D4"]);
  await assert.rejects(shot("B2 D4"), /ran out of shots after 2 shots/);
  assert.equal(await shot("A1 A2", "AI:hunt"), "B1");
  await assert.rejects(shot("", "human"), /Only an AI can finish a script's game, not "human"/);
});
