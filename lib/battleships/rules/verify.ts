import { Failure } from "../../common/errors.ts";
import type { RecordedGame } from "../../common/record_file.ts";
import { firstLie } from "./consistency.ts";
import { Fleet } from "./fleet.ts";
import { describeMessage } from "./message.ts";
import { Protocol } from "./protocol.ts";
import { otherSide } from "./side.ts";
import { checkRevealedFleet } from "./disclosure.ts";
import { advance, type GameEvent, type GameView, NEW_GAME, type Outcome } from "./view.ts";

export interface Verdict {
  /** The events up to the first that breaks a rule. */
  readonly events: GameEvent[];
  readonly view: GameView;
  readonly problem?: { readonly line: number; readonly message: string };
}

/** Plays a recorded game through the protocol, seen from each end so that both are checked. */
export function verifyGame(game: RecordedGame<GameEvent>): Verdict {
  const ends = { you: new Protocol("server"), opponent: new Protocol("client") };
  const events: GameEvent[] = [];
  let view = NEW_GAME;

  function follow(event: GameEvent): void {
    if (view.outcome) throw new Failure("The game goes on after its end.");
    if (event.type === "placed") {
      if (view.phase !== "placing") throw new Failure("The fleet is placed too late, or twice.");
      Fleet.of(event.ships);
    } else if (event.type === "start") {
      const message = {
        type: "player",
        starts: event.first === "you" ? "server" : "client",
      } as const;
      ends.you.send(message);
      ends.opponent.receive(message);
    } else if (event.type === "shot") {
      const { by, answer } = event;
      if (by === "opponent") checkOwnAnswer(advance(view, event));
      const fire = { type: "fire", cell: answer.cell } as const;
      ends[by].send(fire);
      ends[otherSide(by)].receive(fire);
      ends[otherSide(by)].send(answer);
      ends[by].receive(answer);
    } else {
      checkOutcome(event.outcome, ends.you, view);
    }
  }

  for (const { event, line } of game.events) {
    try {
      follow(event);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return { events, view, problem: { line, message: error.message } };
    }
    events.push(event);
    view = advance(view, event);
  }
  return { events, view };
}

function checkOwnAnswer({ ships, opponentShots }: GameView): void {
  const lie = ships.length > 0 && firstLie(ships, opponentShots);
  if (!lie) return;
  throw new Failure(
    `The record has ${describeMessage(lie.given)}, but its own fleet gives ` +
      `${describeMessage(lie.truth)}.`,
  );
}

function checkOutcome(
  { result, revealed, forfeitedBy }: Outcome,
  { winner }: Protocol,
  view: GameView,
): void {
  if (revealed) checkRevealedFleet(revealed, view.shots);
  const earned = winner ? { you: "win", opponent: "loss" }[winner] : "unfinished game";
  if (result !== "aborted" && !forfeitedBy && result !== earned) {
    throw new Failure(`The record claims a ${result}, but its shots show this: ${earned}.`);
  }
}
