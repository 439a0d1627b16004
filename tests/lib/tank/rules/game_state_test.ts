import assert from "node:assert/strict";
import { GameState } from "../../../../lib/tank/rules/game_state.ts";
import type { LoggedEvent } from "../../../../lib/tank/rules/record.ts";
import type { ServerMessage } from "../../../../lib/tank/rules/message.ts";
import { PRESETS } from "../../../../lib/tank/rules/rules.ts";
import { setupOf } from "./fixtures.ts";

function participant(name: string) {
  const heard: ServerMessage[] = [];
  return { name, heard, deliver: (message: ServerMessage) => void heard.push(message) };
}

Deno.test("the game starts 11 s after the first join, whoever joins later", () => {
  const [state, ann] = [new GameState(setupOf()), participant("ann")];
  state.advance(500);
  assert.deepEqual([state.nextAt, state.scene().now], [Infinity, 0]);
  state.join(ann);
  state.advance(4500);
  state.join(participant("bob"));
  assert.deepEqual([state.nextAt, state.scene().now], [11_500, -7000]);
  state.advance(11_499);
  assert.deepEqual([state.scene().phase, ann.heard.length], ["lobby", 1]);
  state.advance(11_500);
  assert.deepEqual([state.scene().phase, ann.heard[1]?.type], ["playing", "start"]);
});

Deno.test("a fifth join starts a documented game at once, but not an original one", () => {
  const startsAt = Object.values(PRESETS).map((rules) => {
    const state = new GameState(setupOf(rules));
    const refusals = [..."abcdef"].map((name) => state.join(participant(name)));
    assert.deepEqual(refusals, [...Array(5).fill(undefined), "PLAYERS_FULL"]);
    return state.nextAt;
  });
  assert.deepEqual(startsAt, [0, 11_000]);
});

Deno.test("refusals come in the order of the protocol's table", () => {
  const state = new GameState(setupOf({ durationMs: 5000 }));
  const [ann, stranger] = [participant("ann"), participant("stranger")];
  const replies = () => [
    state.join(ann),
    ...[ann, stranger, undefined].map((who) => state.command(who, "shoot")),
  ];
  state.join(ann);
  assert.deepEqual(replies(), ["ALREADY_ADDED", ...Array(3).fill("GAME_NOT_STARTED_YET")]);
  state.advance(11_000);
  assert.deepEqual(
    replies(),
    ["GAME_ALREADY_STARTED", undefined, "NOT_A_VALID_CONTESTANT", "NOT_A_VALID_CONTESTANT"],
  );
  state.advance(16_000);
  assert.deepEqual(replies(), Array(4).fill("GAME_HAS_FINISHED"));
});

Deno.test("reserves sit after those who join, and start no timer unless they fill the game", () => {
  const [ann, bot] = [participant("ann"), participant("bot")];
  const state = new GameState(setupOf({ players: 2 }), { reserves: [bot] });
  assert.deepEqual([state.nextAt, state.scene(bot).you, state.scene(ann).you], [
    Infinity,
    undefined,
    undefined,
  ]);
  state.join(ann);
  state.advance(0);
  const { names, you, phase } = state.scene(bot);
  assert.deepEqual([names, you, phase], [["ann", "bot"], 1, "playing"]);
  assert.deepEqual(bot.heard.map(({ type }) => type), ["welcome", "start"]);
  assert.equal(new GameState(setupOf({ players: 1 }), { reserves: [bot] }).nextAt, 0);
});

Deno.test("events count from the real start, and the end is logged once", () => {
  const events: LoggedEvent[] = [];
  const setup = setupOf({ durationMs: 5000, stones: [{ x: 0, y: 18 }] });
  const state = new GameState(setup, { onEvent: (event) => events.push(event) });
  const bob = participant("bob");
  state.join(participant("ann"));
  state.join(bob);
  state.startNow();
  state.advance(300);
  state.advance(1000);
  state.startNow();
  state.command(bob, "up");
  state.advance(5300);
  state.advance(9000);
  assert.deepEqual(events, [
    { type: "start", setup, names: ["ann", "bob"] },
    { type: "command", at: 700, seat: 1, command: "up" },
    { type: "end", points: [0, -25] },
  ]);
});

Deno.test("one player's commands past 60 in a second are refused, even with no rate limit", () => {
  const state = new GameState(setupOf({ players: 2, commandGapMs: 0 }));
  const [ann, bob] = [participant("ann"), participant("bob")];
  state.join(ann);
  state.join(bob);
  state.advance(0);
  const replies = Array.from({ length: 61 }, () => state.command(ann, "shoot"));
  assert.equal(replies.indexOf("TOO_QUICK"), 60);
  assert.equal(state.command(bob, "shoot"), undefined);
  state.advance(1000);
  assert.equal(state.command(ann, "shoot"), undefined);
});

Deno.test("a seat left in the lobby goes to the next comer, and nobody else moves", () => {
  const bot = participant("bot");
  const state = new GameState(setupOf(), { reserves: [bot] });
  const [ann, bob, cat, dan] = ["ann", "bob", "cat", "dan"].map(participant);
  for (let restart = 0; restart < 9; restart++) {
    assert.deepEqual([state.join(ann!), state.leave(ann!)], [undefined, true]);
  }
  assert.deepEqual([state.nextAt, state.leave(ann!)], [Infinity, false]);

  for (const one of [ann!, bob!, cat!]) state.join(one);
  state.leave(ann!);
  state.leave(bob!);
  state.join(dan!);
  assert.deepEqual(state.scene().tanks.map(({ seat }) => state.scene().names[seat]), [
    "dan",
    "cat",
  ]);
  state.advance(11_000);
  assert.deepEqual(state.scene().names, ["dan", "bot", "cat"]);
  assert.deepEqual(
    [dan!, bot, cat!].map(({ heard: [first] }) => first?.type === "welcome" && first.seat),
    [0, 1, 2],
  );
  assert.equal(state.leave(cat!), false);
});

Deno.test("the first update comes with the bullets' first step, and the next a second later", () => {
  const state = new GameState(setupOf());
  state.join(participant("ann"));
  assert.equal(state.nextUpdateAt, undefined);
  state.advance(11_000);
  assert.equal(Math.round(state.nextUpdateAt!), 11_333);
  state.advance(11_400);
  assert.equal(Math.round(state.nextUpdateAt!), 12_333);
});
