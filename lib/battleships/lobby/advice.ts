import type { BoardState } from "../page/state.ts";
import type { GameView } from "../rules/view.ts";
import type { OwnGame, Visitor } from "./visitor.ts";

export type BoardAdvice = Partial<Pick<BoardState, "hint" | "review">>;

/** Works out hints and reviews. They come from the AI, which the lobby cannot import. */
export type Coach = (view: GameView) => Promise<BoardAdvice>;

/** Gives the latest advice on a game at once, and refreshes the page when newer has come. */
export class Adviser {
  readonly #games = new WeakMap<OwnGame, { asked: string; advice: BoardAdvice }>();

  constructor(
    private readonly coach: Coach,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  on(view: GameView, game: OwnGame, visitor: Visitor): BoardAdvice {
    // A rated game has no hints.
    if (!view.first || (game.table.isRated && !view.outcome)) return {};
    const known = this.#games.get(game) ?? { asked: "", advice: {} };
    this.#games.set(game, known);
    const question = view.outcome ? "review" : `hint after ${view.shots.length}`;
    if (known.asked !== question) {
      known.asked = question;
      this.coach(view).then((advice) => {
        known.advice = advice;
        visitor.refresh();
      }, this.onFailure);
    }
    return known.advice;
  }
}
