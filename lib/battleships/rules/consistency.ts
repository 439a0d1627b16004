import { type Cell, CELLS, indexOf, sameCell } from "./cell.ts";
import { Chart } from "./chart.ts";
import { Defender } from "./defender.ts";
import { hasTug } from "./fleet.ts";
import type { Answer, Sinking } from "./message.ts";
import { PeerError } from "./peer_error.ts";
import { cellsOf, covers, type Placement, remainingTypes, sameShip, type Ship } from "./ship.ts";
import { findWitness } from "./witness.ts";

/** Checks a defender's answers as they come: some legal fleet must be able to give them all. */
export class Consistency {
  readonly #answers: Answer[] = [];
  readonly #chart = new Chart();
  /** One set of ships that explains the chart. Most answers fit it, and so need no new search. */
  #witness: readonly Placement[] = [];

  /** Throws a {@link PeerError} that cites the conflicting answers. */
  check(answer: Answer): void {
    this.#checkRepeat(answer);
    if ("ship" in answer) this.#checkWreck(answer);
    this.#answers.push(answer);
    this.#chart.add(answer);
    if (answer.type === "destroyed") this.#checkNothingAfloat(answer);
    else if (!this.#witnessSurvives(answer)) this.#replaceWitness(answer);
  }

  #checkRepeat(answer: Answer): void {
    const isRepeat = this.#chart.at(answer.cell) !== "unknown";
    if (isRepeat === (answer.type === "repeat")) return;
    throw new PeerError(
      isRepeat
        ? { kind: "missed-repeat", answer, cited: [this.#answerAt(answer.cell)] }
        : { kind: "false-repeat", answer },
    );
  }

  #checkWreck(answer: Sinking): void {
    const { ship } = answer;
    if (!covers(ship, answer.cell)) throw new PeerError({ kind: "shot-off-wreck", answer });
    if (!remainingTypes(this.#chart.wrecks).includes(ship.type)) {
      const cited = this.#answers.filter((old) => "ship" in old && old.ship.type === ship.type);
      throw new PeerError({ kind: "extra-ship", answer, cited });
    }
    for (const cell of cellsOf(ship)) {
      const mark = this.#chart.at(cell);
      if (mark === "hit" || sameCell(cell, answer.cell)) continue;
      throw new PeerError({ kind: "wreck-not-hit", answer, cell, mark });
    }
  }

  #checkNothingAfloat(answer: Answer): void {
    const cited = this.#chart.find("hit").map((index) => this.#answerAt(CELLS[index]!));
    if (cited.length > 0) throw new PeerError({ kind: "hits-left", answer, cited });
    if (!hasTug(this.#chart.wrecks)) throw new PeerError({ kind: "no-tug", answer });
  }

  #witnessSurvives(answer: Answer): boolean {
    if (answer.type === "repeat") return true;
    if (answer.type === "sunk" || this.#witness.length === 0) return false;
    const index = indexOf(answer.cell);
    const struck = this.#witness.find(({ cells }) => cells.includes(index));
    return struck ? this.#chart.couldFloat(struck.cells) : answer.type === "miss";
  }

  #replaceWitness(answer: Answer): void {
    const witness = findWitness(this.#chart);
    if (!witness) {
      const cited = smallestConflict(this.#answers).toReversed();
      throw new PeerError({ kind: "impossible", answer, cited });
    }
    this.#witness = witness;
  }

  #answerAt(cell: Cell): Answer {
    return this.#answers.find((answer) => sameCell(answer.cell, cell))!;
  }
}

/** Drops each answer in turn, and keeps only those without which the rest could be true. */
function smallestConflict(answers: readonly Answer[]): Answer[] {
  // Hits on a sunk ship are left out, since its sinking already implies them.
  const chart = new Chart(answers);
  let conflict = answers.filter((answer) =>
    "ship" in answer || chart.at(answer.cell) === answer.type
  );
  for (const answer of conflict) {
    const rest = conflict.filter((other) => other !== answer);
    if (!findWitness(new Chart(rest))) conflict = rest;
  }
  return conflict;
}

/** The first of these answers that a defender with exactly these ships would not have given. */
export function firstLie(
  ships: readonly Ship[],
  answers: readonly Answer[],
): { given: Answer; truth: Answer } | undefined {
  const defender = new Defender(ships);
  for (const given of answers) {
    const truth = defender.answer(given.cell);
    const agrees = given.type === truth.type &&
      (!("ship" in given && "ship" in truth) || sameShip(given.ship, truth.ship));
    if (!agrees) return { given, truth };
  }
}
