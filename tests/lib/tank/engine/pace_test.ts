import assert from "node:assert/strict";
import { Pilot } from "../../../../lib/tank/engine/pilot.ts";
import type { Command } from "../../../../lib/tank/rules/grid.ts";
import { PRESETS, type Rules } from "../../../../lib/tank/rules/rules.ts";
import { World } from "../../../../lib/tank/rules/world.ts";
import { setupOf } from "../rules/fixtures.ts";

const LIMITS = ["simple", "original"] as const;

/**
 * Five minutes of a lone tank that asks to turn, after so many shots. Gives the times of the commands
 * that were carried out. At the turns in `strays`, its last command is refused whatever the rules.
 * One that `obeys` asks for a single shot once it is told that shots are limited, as `ai` does.
 */
function drive(changes: Partial<Rules>, shots: number, strays: number[] = [], obeys = false) {
  const rules = { ...PRESETS.documented, durationMs: 300_000, ...changes };
  const items = [{ x: 9, y: 9, at: rules.durationMs, lifetimeMs: 0, value: 0 }];
  const world = new World({ ...setupOf(), rules, items }, 1);
  const result = { done: [] as number[], refused: 0, isFree: false };
  const pilot = new Pilot({
    nextCommand({ firesFreely }, { direction }) {
      result.isFree = firesFreely!;
      if (obeys && !firesFreely) return "shoot";
      return [...Array<Command>(shots).fill("shoot"), direction === 0 ? "right" : "up"];
    },
  });
  pilot.hear({ type: "welcome", seat: 0 }, 0);
  for (let turn = 0; !world.isOver;) {
    const now = world.nextAt;
    for (const message of world.advance(now)) pilot.hear(message, now);
    const commands = pilot.poll(now);
    if (commands.length > 0) turn++;
    for (const [index, command] of commands.entries()) {
      const isStray = strays.includes(turn) && index === commands.length - 1;
      const refusal = isStray ? "TOO_QUICK" : world.command(0, command);
      if (refusal) pilot.hear({ type: "refusal", refusal }, now);
      if (refusal) result.refused++;
      else result.done.push(now);
    }
  }
  return result;
}

Deno.test("a bot finds nearly the quickest pace that any rules allow", () => {
  for (const rateLimit of LIMITS) {
    for (
      const [updateMs, commandGapMs] of [[20, 900], [300, 1000], [1000, 1500], [
        1000,
        4500,
      ]] as const
    ) {
      const { done } = drive({ rateLimit, updateMs, commandGapMs }, 0);
      const most = 300_000 / (Math.ceil(commandGapMs / updateMs) * updateMs);
      assert.ok(done.length > 0.8 * most, `${done.length} of ${most}, ${rateLimit} ${updateMs}`);
    }
  }
});

Deno.test("stray refusals slow a bot only for a while", () => {
  for (const rateLimit of LIMITS) {
    const { done } = drive({ rateLimit }, 0, [10, 50, 51, 52]);
    assert.equal(done.filter((at) => at > 200_000).length, 100);
  }
});

Deno.test("whether shots are free is learnt from the answers, whatever the period suggests", () => {
  for (const updateMs of [1000, 1250]) {
    const [limited, free] = LIMITS.map((rateLimit) => drive({ rateLimit, updateMs }, 3));
    assert.deepEqual([limited!.isFree, free!.isFree, free!.refused], [false, true, 0]);
    // Finding that out costs a few refusals, and no turn.
    assert.ok(limited!.refused <= 4);
    assert.equal(limited!.done.length, drive({ updateMs }, 0).done.length);
  }
});

Deno.test("free fire is found again after a volley that was refused by chance", () => {
  for (const obeys of [false, true]) {
    const { isFree, refused } = drive(
      { rateLimit: "original", updateMs: 1250 },
      1,
      [10, 30, 50],
      obeys,
    );
    assert.deepEqual([isFree, refused], [true, 3]);
  }
});
