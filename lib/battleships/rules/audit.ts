import { listed } from "../../common/text.ts";
import { type Cell, CELLS, formatCell, indexOf, sameCell } from "./cell.ts";
import { Chart } from "./chart.ts";
import { Defender } from "./defender.ts";
import { dockyardLimit, hasTug, TUG_RULE } from "./fleet.ts";
import { type Answer, describeMessage } from "./message.ts";
import { PeerError } from "./peer_error.ts";
import { cellsOf, covers, type Placement, remainingTypes, sameShip, type Ship } from "./ship.ts";
import { findWitness } from "./witness.ts";

const MOST_ANSWERS_CITED = 12;

/** Checks a defender's answers as they come: some legal fleet must be able to give them all. */
export class Audit {
  readonly #answers: Answer[] = [];
  readonly #chart = new Chart();
  /** One set of ships that explains the chart. Most answers leave it standing, and cost nothing. */
  #witness: readonly Placement[] = [];

  /** Throws a {@link PeerError} that cites the conflicting answers. */
  check(answer: Answer): void {
    this.#checkRepeat(answer);
    if ("ship" in answer) this.#checkWreck(answer, answer.ship);
    this.#answers.push(answer);
    this.#chart.add(answer);
    if (answer.type === "destroyed") this.#checkNothingAfloat(answer);
    else if (!this.#witnessSurvives(answer)) this.#replaceWitness();
  }

  #checkRepeat(answer: Answer): void {
    const isRepeat = this.#chart.at(answer.cell) !== "unknown";
    if (isRepeat === (answer.type === "repeat")) return;
    const problem = isRepeat
      ? `it had already answered ${this.#cite(answer.cell)}. A repeated shot gets PREVIOUS_COORD`
      : "that cell had not been shot before";
    throw new PeerError("repeat", `${said(answer)}, but ${problem}.`);
  }

  #checkWreck(answer: Answer, ship: Ship): void {
    if (!covers(ship, answer.cell)) {
      const isSwapped = covers(ship, { x: answer.cell.y, y: answer.cell.x });
      const hint = isSwapped ? " It would be with x and y swapped: x is the column." : "";
      throw new PeerError(
        "ship-extent",
        `${said(answer)}, but that shot is not on that ship.${hint}`,
      );
    }
    if (!remainingTypes(this.#chart.wrecks).includes(ship.type)) {
      const earlier = this.#answers.filter((old) => "ship" in old && old.ship.type === ship.type);
      const problem = `after ${listed(earlier.map(describeMessage))}`;
      throw new PeerError("fleet", `${said(answer)}, ${problem}. ${dockyardLimit(ship.type)}`);
    }
    for (const cell of cellsOf(ship)) {
      const mark = this.#chart.at(cell);
      if (mark === "hit" || sameCell(cell, answer.cell)) continue;
      const problem = mark === "unknown"
        ? `${formatCell(cell)} has not been shot`
        : mark === "miss"
        ? `it had answered ${this.#cite(cell)}`
        : `${formatCell(cell)} is part of a ship that had already sunk`;
      throw new PeerError("contradiction", `${said(answer)}, but ${problem}.`);
    }
  }

  #checkNothingAfloat(answer: Answer): void {
    const open = this.#chart.find("hit").map((index) => this.#cite(CELLS[index]!));
    if (open.length > 0) {
      const problem = `no sunk ship accounts for ${listed(open, MOST_ANSWERS_CITED)}`;
      throw new PeerError("contradiction", `${said(answer)}, but ${problem}.`);
    }
    if (!hasTug(this.#chart.wrecks)) {
      throw new PeerError("fleet", `${said(answer)}, but no Tug has sunk. ${TUG_RULE}`);
    }
  }

  #witnessSurvives(answer: Answer): boolean {
    if (answer.type === "repeat") return true;
    if (answer.type === "sunk" || this.#witness.length === 0) return false;
    const index = indexOf(answer.cell);
    const struck = this.#witness.find(({ cells }) => cells.includes(index));
    return struck ? this.#chart.couldFloat(struck.cells) : answer.type === "miss";
  }

  #replaceWitness(): void {
    const witness = findWitness(this.#chart);
    if (witness) {
      this.#witness = witness;
      return;
    }
    const cited = smallestConflict(this.#answers).toReversed().map(describeMessage);
    const error = new PeerError(
      "contradiction",
      `No legal fleet could give these answers together: ${listed(cited, MOST_ANSWERS_CITED)}. ` +
        "A ship's last cell is answered SUNK, and the last ship's DESTROYED_FLEET.",
    );
    throw Object.assign(error, { answer: this.#answers.at(-1) });
  }

  #cite(cell: Cell): string {
    return describeMessage(this.#answers.find((answer) => sameCell(answer.cell, cell))!);
  }
}

function said(answer: Answer): string {
  return `The opponent answered ${describeMessage(answer)}`;
}

/** Drops each answer in turn, and keeps only those without which the rest could be true. */
function smallestConflict(answers: readonly Answer[]): Answer[] {
  // A sinking stands for the hits on that ship.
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
