import assert from "node:assert/strict";
import { h, render } from "preact";
import { useStoredPlacer } from "../../../../lib/battleships/page/stored_placer.ts";
import { parseCell } from "../../../../lib/battleships/rules/cell.ts";
import {
  chosen,
  holding,
  type Placer,
  rotated,
  undone,
} from "../../../../lib/battleships/rules/placer.ts";
import { formatShip, parseShip } from "../../../../lib/battleships/rules/ship.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import { withReplaced } from "../../../support/fake_system.ts";

/** Loads the page afresh, makes an edit, and gives the placer that it loaded with. */
async function visit(name: string, edit = (placer: Placer) => placer) {
  const seen: ReturnType<typeof useStoredPlacer>[] = [];
  function Page() {
    seen.push(useStoredPlacer(name, [parseShip("tug A10 across")]));
    return null;
  }
  render(h(Page, {}), {} as Element);
  const [placer, setPlacer] = seen[0]!;
  setPlacer(edit);
  await sleep(0);
  return placer;
}

function inTab(work: () => Promise<void>) {
  const items = new Map<string, string>();
  const sessionStorage = { getItem: items.get.bind(items), setItem: items.set.bind(items) };
  return withReplaced(globalThis, { sessionStorage, location: { pathname: "/" } }, work);
}

const shipsOf = ({ draft }: Placer) => draft.ships.map(formatShip);

Deno.test("a reload keeps the ships, the one in hand, its direction and what can be undone", () =>
  inTab(async () => {
    await visit("game 1", (placer) => holding(chosen(rotated(placer), parseCell("C3")), "tug"));
    const placer = await visit("game 1");
    assert.deepEqual([placer.held, placer.direction], ["tug", "down"]);
    assert.deepEqual([placer, undone(placer)].map(shipsOf), [
      ["tug A10 across", "carrier C3 down"],
      ["tug A10 across"],
    ]);
    const next = await visit("game 2");
    assert.deepEqual([shipsOf(next), next.direction], [["tug A10 across"], "across"]);
  }));
