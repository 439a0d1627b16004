// Writes players/battleships/ai/finds.json. Arguments: rounds (90), games in each (1,100).
//
// Each round searches for a layout that holds up a shooter who expects all those found before it.
// Only where ships tend to lie is kept, so many short searches serve better than a few long ones.
import { formatShip } from "../../lib/battleships/rules/ship.ts";
import { Random } from "../../lib/common/random.ts";
import { placeOf } from "../../players/battleships/ai/searched_style.ts";
import { slotOf } from "../../players/battleships/ai/slots.ts";
import { priorExpecting } from "../../players/battleships/ai/stock_styles.ts";
import { ROOT } from "../toolchain.ts";
import { findHideout } from "./hideouts.ts";
import { shooterWith } from "./opponents.ts";

const [rounds = 90, games = 1100] = Deno.args.map(Number);
if (![rounds, games].every((count) => Number.isInteger(count) && count > 0)) {
  throw new Error("Give the rounds, and the games in each, as whole numbers above 0.");
}

const finds: Record<string, number> = {};
for (let round = 1; round <= rounds; round++) {
  const random = new Random(`train ${round}`);
  const shooter = shooterWith(priorExpecting(finds), random.fork("ai"));
  const hideout = await findHideout(shooter, games, random);
  for (const place of hideout.map(slotOf).map(placeOf)) finds[place] = (finds[place] ?? 0) + 1;
  console.log(`Round ${round} of ${rounds}: ${hideout.map(formatShip).join(", ")}`);
}
const json = `${JSON.stringify(finds, Object.keys(finds).sort(), 2)}\n`;
await Deno.writeTextFile(`${ROOT}players/battleships/ai/finds.json`, json);
