import { Failure } from "../../common/errors.ts";
import type { Role } from "../../common/role.ts";
import { memoryTransports, type Transport } from "../../net/transport.ts";
import type { Problem } from "../../programs/problem.ts";
import type { ResultForfeit } from "../../tournament/game_result.ts";
import { playGame } from "../engine/game.ts";
import type { AnyFleet, NewPlayer } from "../engine/player.ts";
import { describeFault } from "../rules/fault_text.ts";
import { STANDARD_DIALECT } from "../rules/wire.ts";
import type { Offence, SeatConnection } from "./seat.ts";

/**
 * Why a fault may not be the contender's own. `kept-waiting`: it gave up on us or its rival.
 * `stale`: the connection was left over from its last game. `held-up`: it ran out of time on a
 * machine that was busy.
 */
export type Doubt = "kept-waiting" | "stale" | "held-up";

/** A forfeit that is yet to be confirmed. */
export interface Charge extends Omit<ResultForfeit, "seat"> {
  readonly doubt?: Doubt;
}

/** One entrant, for the length of a match. */
export interface Contender {
  readonly role: Role;
  /** How long it takes to start. */
  readonly startMs: number;
  /** A charge if it does not come. */
  connect(): Promise<SeatConnection | Charge>;
  /** Puts its offence into words, with what only the contender knows, and has it start afresh. */
  charge(offence: Offence): Promise<Charge>;
  /** Has it start afresh for the next game. */
  restart(): Promise<void>;
  close(): Promise<void>;
}

const NO_PROCESS = {
  role: "client",
  startMs: 0,
  restart: () => Promise.resolve(),
  close: () => Promise.resolve(),
} as const;

/** Whatever plays in this process is trusted, and has no clock. */
export function builtInContender(
  newPlayer: NewPlayer<AnyFleet>,
  { fair }: { fair?: boolean },
): Contender {
  let gaveUp: Failure | undefined;

  /** A player that gives up, as a script does, has left the game. A bug is thrown to the referee. */
  const leavingOnFailure = (far: Transport): Transport => ({
    ...far,
    close(cause) {
      if (cause instanceof Failure) gaveUp = cause;
      far.close(cause instanceof Failure ? undefined : cause);
    },
  });

  return {
    ...NO_PROCESS,
    connect() {
      const [transport, far] = memoryTransports(["entrant", "opponent"]);
      gaveUp = undefined;
      playGame(newPlayer(far.peer), leavingOnFailure(far), { role: "client", reveal: false, fair })
        .catch(() => {});
      return Promise.resolve({
        transport,
        role: "client",
        dialect: STANDARD_DIALECT,
        moveMs: undefined,
      });
    },
    charge: ({ fault }) =>
      Promise.resolve({ reason: gaveUp?.message ?? describeFault(fault, "It"), frames: [] }),
  };
}

/** An entrant of a resumed tournament that can no longer be started. */
export function absentContender({ reason, output }: Problem): Contender {
  const charge = (): Promise<Charge> => Promise.resolve({ reason, output: [...output] });
  return { ...NO_PROCESS, connect: charge, charge };
}
