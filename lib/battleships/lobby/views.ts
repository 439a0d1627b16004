// What each page is sent. Only a person's own board has ships that are afloat.
import { HumanPlayer } from "../engine/human_player.ts";
import type { Hall, PersonStatus, VisitorState, WatchedGame } from "../page/lobby/state.ts";
import { namesOf } from "../rules/narration.ts";
import type { Review } from "../rules/review.ts";
import type { GameView } from "../rules/view.ts";
import type { Lobby } from "./lobby.ts";
import { sameNameKey } from "./names.ts";
import type { GameTable } from "./table.ts";
import type { OwnGame, Visitor } from "./visitor.ts";

/** Hints and reviews. They come from the AI, which the lobby cannot import. */
export interface Coach {
  hintFor(view: GameView): number[] | undefined;
  reviewOf(view: GameView): Review | undefined;
}

export function statusOf(visitor: Visitor, lobby: Lobby): PersonStatus {
  return visitor.isPlaying ? "playing" : visitor.isFree(lobby.options.now()) ? "free" : "away";
}

/** What everyone sees alike. */
export function hallOf(lobby: Lobby): Hall {
  const { round, isInRound } = lobby;
  const isShown = ({ name }: { name: string }): boolean => !lobby.removed.has(sameNameKey(name));
  return {
    people: [...lobby.visitors.values()].map((visitor) => (
      { name: visitor.name, status: statusOf(visitor, lobby), isProgram: visitor.isPlayedByProgram }
    )),
    games: [...lobby.tables.values()].map(({ id, names, hits }) => ({ id, names, hits })),
    leaderboard: lobby.leaderboard.byRating().filter(isShown),
    round: round && {
      number: round.number,
      endsAt: round.endsAt,
      isOver: !isInRound,
      standings: round.scores.byWins().filter(isShown),
    },
  };
}

export function visitorState(
  visitor: Visitor,
  lobby: Lobby,
  hall: Hall,
  coach: Coach,
): VisitorState {
  const { name, game, watching, program } = visitor;
  const now = lobby.options.now();
  if (game?.human) {
    const { table, seat, human, layoutSeed } = game;
    const { view, pendingShot } = human;
    const isInRound = table.isRated && lobby.isInRound;
    return {
      page: "lobby-game",
      now,
      opponent: table.names[1 - seat]!,
      dueAt: table.isRated ? table.dueAt(human) : undefined,
      board: {
        page: "board",
        view,
        pendingShot,
        layoutSeed,
        notice: newsOfOpponent(visitor, game, lobby),
        hint: table.isRated ? undefined : coach.hintFor(view),
        review: view.outcome && coach.reviewOf(view),
        offersRematch: !visitor.isPlaying && !visitor.challenged && !isInRound,
      },
    };
  }
  const shown = watching ?? game?.table;
  const challengers = [...lobby.visitors.values()].filter((it) => it.challenged === visitor);
  return {
    page: "lobby-hall",
    now,
    name,
    hall,
    levels: [...lobby.options.bots].map(([name, { label }]) => ({ name, label })),
    notice: visitor.notice,
    isSeeking: visitor.wantsPairing(lobby.isInRound),
    challenged: visitor.challenged?.name,
    challengers: challengers.map(({ name }) => name),
    game: shown && watched(shown, shown === game?.table),
    program: program?.state,
  };
}

function watched({ names, publicView }: GameTable, isOwn: boolean): WatchedGame {
  return { view: publicView, names: namesOf(names[0]!, names[1]!), isOwn };
}

function newsOfOpponent(visitor: Visitor, { table, seat, human }: OwnGame, lobby: Lobby): string {
  const { name, player } = table.seats[1 - seat]!;
  const other = table.isRated ? lobby.find(name) : undefined;
  if (!other) return "";
  if (visitor.isPlaying) {
    if (!(player instanceof HumanPlayer)) return "";
    if (other.isAway(lobby.options.now())) return `${name} has lost the connection.`;
    if (player.isPlacing) return `${name} is still placing.`;
    return human?.isPlacing ? `${name} is ready.` : "";
  }
  if (lobby.isInRound) {
    return visitor.wantsPairing(true) ? "The next game is coming." : "You are sitting out.";
  }
  if (other.challenged === visitor) return `${name} wants a rematch.`;
  if (other.game?.table !== table) return `${name} has gone back to the lobby.`;
  return visitor.challenged ? `Waiting for ${name} to accept the rematch.` : "";
}
