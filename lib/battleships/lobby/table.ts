import { Failure } from "../../common/errors.ts";
import { resultOfGame } from "../referee/moves.ts";
import { referee } from "../referee/referee.ts";
import { type Answer, isHit } from "../rules/message.ts";
import type { Side as Viewer } from "../rules/side.ts";
import { type GameView, NEW_GAME, type Outcome } from "../rules/view.ts";
import type { GameEvent } from "./log.ts";
import { PersonSide, type Side } from "./sides.ts";

/** Placing takes this many moves' time. */
const PLACING_MOVES = 3;
/** Whoever has lost the connection when their time runs out gets this many more, once a game. */
const GRACE_MOVES = 2;

export type Played = Omit<GameEvent, "type" | "game" | "round">;

/** One game, from the placing to the result. The first side fires first. */
export class Table {
  readonly answers: Answer[] = [];
  /** For each side, once the game is over. */
  outcomes: Outcome[] | undefined;
  /** The side that left or ran out of time, if one did. */
  quitter: { readonly side: Side; readonly reason: string } | undefined;
  /** The screens that show it. */
  viewers = new Set<{ refresh(): void }>();
  readonly #clocks = new Map<PersonSide, { turn: number; dueAt: number }>();
  readonly #graced = new Set<PersonSide>();
  readonly #ending = new AbortController();
  readonly #connections: { close(): void }[] = [];

  constructor(readonly id: number, readonly sides: readonly Side[], readonly isRated: boolean) {}

  /** Gives nothing if the game was called off before it began. */
  async play(): Promise<Played | undefined> {
    const { sides, answers } = this;
    try {
      await Promise.all(sides.map((side) => side.prepare(this.#ending.signal)));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
    if (this.#ending.signal.aborted) {
      const error = `${this.quitter!.side.name} called the game off. ${this.quitter!.reason}`;
      this.#end(sides.map(() => ({ result: "aborted", error })));
      return undefined;
    }
    const connections = await Promise.all(sides.map((side) => side.connect()));
    this.#connections.push(...connections.map(({ transport }) => transport));
    if (this.quitter) { for (const connection of this.#connections) connection.close(); }
    const { offences } = await referee(connections, {
      onAnswer: (answer) => {
        answers.push(answer);
        this.onChange();
      },
    });
    const quit = answers.at(-1)?.type === "destroyed" ? undefined : this.quitter;
    const forfeits = quit
      ? [{ seat: sides.indexOf(quit.side), reason: quit.reason }]
      : offences.map((offence) => ({
        seat: offence.seat,
        reason: sides[offence.seat]!.explain(offence),
      }));
    const result = resultOfGame(answers, forfeits);
    this.#end(sides.map((_, seat): Outcome => ({
      result: result.scores[seat] ? "win" : "loss",
      ...forfeits.length > 0 && {
        error: forfeits.map(({ seat, reason }) => `${sides[seat]!.name} forfeits. ${reason}`).join(
          " ",
        ),
        forfeitedBy: forfeits.map((forfeit): Viewer => forfeit.seat === seat ? "you" : "opponent"),
      },
    })));
    return { ...result, names: sides.map(({ name }) => name), isRated: this.isRated };
  }

  onChange(): void {
    for (const viewer of this.viewers) viewer.refresh();
  }

  /** By side. */
  get hits(): number[] {
    return [0, 1].map((seat) => this.answers.filter((it, n) => n % 2 === seat && isHit(it)).length);
  }

  /** Ends the game at once, whoever's turn it is. */
  quit(side: Side, reason: string): void {
    if (this.quitter || this.outcomes) return;
    this.quitter = { side, reason };
    this.#ending.abort(new Failure(reason));
    for (const connection of this.#connections) connection.close();
  }

  /** Runs the clocks of the people at it. `isAway` says whether one has lost the connection. */
  tick(now: number, moveMs: number, isAway: (side: PersonSide) => boolean): void {
    for (const side of this.sides.filter((side) => side instanceof PersonSide)) {
      const turn = side.view.phase === "placing" ? -1 : side.view.shots.length;
      const clock = this.#clocks.get(side);
      if (!side.isDue) this.#clocks.delete(side);
      else if (clock?.turn !== turn) {
        this.#clocks.set(side, { turn, dueAt: now + moveMs * (turn < 0 ? PLACING_MOVES : 1) });
        this.onChange();
      } else if (now < clock.dueAt) continue;
      else if (isAway(side) && !this.#graced.has(side)) {
        this.#graced.add(side);
        clock.dueAt += GRACE_MOVES * moveMs;
        this.onChange();
      } else this.quit(side, isAway(side) ? "They did not come back." : "Their time ran out.");
    }
  }

  /** When the person that the game is waiting for must have moved: `side`, if that is one. */
  dueAt(side: PersonSide): number | undefined {
    const due = [side, ...this.#clocks.keys()].find(({ isDue }) => isDue);
    return due && this.#clocks.get(due)?.dueAt;
  }

  /** What anyone may see: the answers, and no ship that is afloat. */
  get publicView(): GameView {
    const { answers, outcomes } = this;
    const [shots, opponentShots] = [0, 1].map((seat) => answers.filter((_, n) => n % 2 === seat));
    const turn = answers.length % 2 === 0 ? "your-turn" : "their-turn";
    const phase = outcomes ? "over" : this.#connections.length > 0 ? turn : "waiting";
    return {
      ...NEW_GAME,
      phase,
      first: "you",
      shots: shots!,
      opponentShots: opponentShots!,
      outcome: outcomes?.[0],
    };
  }

  #end(outcomes: Outcome[]): void {
    this.outcomes = outcomes;
    this.#clocks.clear();
    this.sides.forEach((side, seat) => side.end(outcomes[seat]!));
    this.onChange();
  }
}
