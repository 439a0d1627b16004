import { Finished } from "../../common/errors.ts";
import type { Random } from "../../common/random.ts";
import { HiddenFleet, type Player } from "../engine/player.ts";
import { type Cell, CELLS } from "../rules/cell.ts";
import { Chart } from "../rules/chart.ts";
import { ElusiveDefender } from "../rules/elusive_defender.ts";
import { huntAndFollowUp, spacedLayout } from "../rules/hunting.ts";
import type { GameView } from "../rules/view.ts";

/**
 * The opponent for an `HonestyTrial`. It looks like an ordinary bot: it hunts uniformly at random,
 * and follows up its hits. Its Tugs keep out of the way, so that games last.
 */
export class Auditor implements Player<HiddenFleet> {
  readonly defender: ElusiveDefender;
  readonly #order: readonly Cell[];

  constructor(random: Random) {
    this.#order = random.shuffled(CELLS);
    this.defender = new ElusiveDefender(spacedLayout(random), random, ({ type }) => type === "tug");
  }

  placeFleet(): HiddenFleet {
    return new HiddenFleet((cell) => this.defender.answer(cell));
  }

  chooseShot({ shots }: Pick<GameView, "shots">): Cell {
    const cell = huntAndFollowUp(new Chart(shots), this.#order);
    if (!cell) throw new Finished();
    return cell;
  }
}
