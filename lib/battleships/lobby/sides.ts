// The three kinds of player at a table: a person, their program and an AI.
import { InputError } from "../../common/errors.ts";
import { Pending } from "../../common/pending.ts";
import type { NewPlayer, Player } from "../engine/player.ts";
import { builtInContender } from "../referee/contender.ts";
import type { Offence, SeatConnection } from "../referee/seat.ts";
import type { Cell } from "../rules/cell.ts";
import { describeFault } from "../rules/fault_text.ts";
import type { Fleet } from "../rules/fleet.ts";
import { shotRefusal } from "../rules/narration.ts";
import { type GameView, NEW_GAME, type Outcome } from "../rules/view.ts";
import { STANDARD_DIALECT } from "../rules/wire.ts";
import type { ProgramPort } from "./program_port.ts";

export interface Side {
  readonly name: string;
  /** Settles once it has a fleet. */
  prepare(signal: AbortSignal): Promise<unknown>;
  connect(): Promise<SeatConnection>;
  /** Its offence as the reason for a forfeit. */
  explain(offence: Offence): string;
  end(outcome: Outcome): void;
}

async function inMemory(player: Player): Promise<SeatConnection> {
  return await builtInContender(() => player, {}).connect() as SeatConnection;
}

export function botSide(name: string, newPlayer: NewPlayer, opponent: string): Side {
  return {
    name,
    prepare: () => Promise.resolve(),
    connect: () => inMemory(newPlayer(opponent)),
    explain: ({ fault }) => describeFault(fault, "It"),
    end() {},
  };
}

export function programSide(
  name: string,
  port: ProgramPort,
  moveMs: number,
  onFrame: () => void,
): Side {
  const transport = port.take();
  const trace = (line: string): void => {
    port.trace(line);
    onFrame();
  };
  return {
    name,
    prepare: () => Promise.resolve(),
    connect: () =>
      Promise.resolve({ transport, role: "client", dialect: STANDARD_DIALECT, moveMs, trace }),
    explain: ({ fault }) => describeFault(fault, "The program"),
    end({ result, error }) {
      transport.close();
      port.report = error ?? (result === "win" ? "It won." : "It lost, and kept every rule.");
    },
  };
}

/** A person at the board. The page is sent `view`, which never has the other fleet. */
export class PersonSide implements Side {
  readonly layoutSeed = crypto.randomUUID();
  view: GameView = NEW_GAME;
  pendingShot: Cell | undefined;
  readonly #fleet = new Pending<Fleet>();
  readonly #shot = new Pending<Cell>();
  readonly #onChange: () => void;
  #placed: Fleet | undefined;

  constructor(readonly name: string, onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Whether the game is waiting for this person. */
  get isDue(): boolean {
    return this.#fleet.isOpen || this.#shot.isOpen;
  }

  async prepare(signal: AbortSignal): Promise<void> {
    this.#placed = await this.#fleet.ask(signal);
    this.view = { ...NEW_GAME, phase: "waiting", ships: this.#placed.ships };
    this.#onChange();
  }

  connect(): Promise<SeatConnection> {
    return inMemory({
      placeFleet: () => this.#placed!,
      chooseShot: (_, signal) => {
        const shot = this.#shot.ask(signal);
        this.#onChange();
        return shot;
      },
      observe: (event, view) => {
        // Only the table knows why a game ended.
        if (event.type === "end" || this.view.outcome) return;
        if (view.shots.length > this.view.shots.length) this.pendingShot = undefined;
        this.view = view;
        this.#onChange();
      },
    });
  }

  place(fleet: Fleet): void {
    if (!this.#fleet.answer(fleet)) throw new InputError("Your fleet is already placed.");
  }

  fire(cell: Cell): void {
    const refusal = shotRefusal(this.view, cell, this.pendingShot);
    if (refusal) throw new InputError(refusal);
    if (this.#shot.answer(cell)) this.pendingShot = cell;
  }

  explain({ fault }: Offence): string {
    return describeFault(fault, "They");
  }

  end(outcome: Outcome): void {
    this.pendingShot = undefined;
    this.view = { ...this.view, phase: "over", outcome };
  }
}
