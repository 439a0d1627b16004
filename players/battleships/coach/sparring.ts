// Opponents that let one of an entrant's two skills be measured to the end of a game.
import {
  type AnyFleet,
  HiddenFleet,
  type Player,
  withChanges,
} from "../../../lib/battleships/engine/player.ts";
import { builtInContender, type Contender } from "../../../lib/battleships/referee/contender.ts";
import { answersTo, type PairedGame, Pairing } from "../../../lib/battleships/referee/pairing.ts";
import { spacedLayout } from "../../../lib/battleships/rules/hunting.ts";
import { type Cell, CELLS, neighbours, sameCell } from "../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../lib/battleships/rules/chart.ts";
import { ElusiveDefender } from "../../../lib/battleships/rules/elusive_defender.ts";
import { Fleet } from "../../../lib/battleships/rules/fleet.ts";
import { type Answer, isHit } from "../../../lib/battleships/rules/message.ts";
import type { Ship } from "../../../lib/battleships/rules/ship.ts";
import type { GameView } from "../../../lib/battleships/rules/view.ts";
import type { Random } from "../../../lib/common/random.ts";

/** One game between the entrant and a sparring partner. */
export interface Bout {
  /** The answers to the entrant's shots, and to ours. */
  readonly theirs: readonly Answer[];
  readonly ours: readonly Answer[];
  /** How the entrant broke the game off, if it did. */
  readonly fault?: string;
}

/** Played as in a tournament, so a fault that may not be the entrant's own means a replay. */
export async function spar(
  entrant: Contender,
  newPartner: () => Player<AnyFleet>,
  signal: AbortSignal,
): Promise<Bout> {
  const pairing = new Pairing({ sharesPort: false, isAlone: true, signal });
  // Only a game that shares the machine with others is given up as overloaded.
  const played = await pairing.play([entrant, builtInContender(newPartner, {})]) as PairedGame;
  const fault = played.voided ?? played.charges[0]?.reason;
  return { theirs: answersTo(played, 0), ours: answersTo(played, 1), fault };
}

/** Keeps these ships still, and never sinks the entrant's fleet. */
export function target(ships: readonly Ship[], random: Random): Player {
  const order = random.shuffled(CELLS);
  return { placeFleet: () => Fleet.of(ships), chooseShot: (view) => harmlessShot(view, order) };
}

/** A ship cannot sink while the cells beside one of its hits are left alone. */
function harmlessShot({ shots }: GameView, order: readonly Cell[]): Cell {
  const chart = new Chart(shots);
  const firstHit = shots.find(isHit);
  const spared = firstHit ? neighbours(firstHit.cell) : [];
  return order.find((cell) =>
    chart.at(cell) === "unknown" && !spared.some((other) => sameCell(other, cell))
  ) ?? order[0]!;
}

/** Fires as `attacker` does, and moves its own ships out of the way so that it has time to finish. */
export function hunter(attacker: Player, random: Random): Player<AnyFleet> {
  const defender = new ElusiveDefender(spacedLayout(random), random);
  const fleet = new HiddenFleet((cell) => defender.answer(cell));
  return withChanges<AnyFleet>(attacker, { placeFleet: () => fleet });
}
