// What each page is sent. Only a person's own board has ships that are afloat.
import type { HumanPlayer } from "../engine/human_player.ts";
import type {
  GameState,
  Hall,
  PersonStatus,
  ProjectorState,
  SmallGame,
  VisitorNews,
  VisitorState,
  WatchedGame,
} from "../page/lobby/state.ts";
import { Chart } from "../rules/chart.ts";
import { namesOf } from "../rules/narration.ts";
import { advance } from "../rules/view.ts";
import type { Adviser } from "./advice.ts";
import { boardNews, costOfLeaving } from "./board_news.ts";
import type { Lobby } from "./lobby.ts";
import { Round } from "./round.ts";
import { GameTable } from "./table.ts";
import type { OwnGame, Visitor } from "./visitor.ts";

/** As many as fit under the large one. */
const SMALL_GAMES = 14;

export function statusOf(visitor: Visitor, lobby: Lobby): PersonStatus {
  return visitor.isPlaying ? "playing" : visitor.isFree(lobby.options.now()) ? "free" : "away";
}

/** What everyone sees alike. */
export function hallOf(lobby: Lobby): Hall {
  return {
    people: [...lobby.visitors.values()].map((visitor) => (
      { name: visitor.name, status: statusOf(visitor, lobby), isProgram: visitor.isPlayedByProgram }
    )),
    games: [...lobby.games.tables.values()].map(({ id, names, hits }) => ({ id, names, hits })),
    leaderboard: lobby.leaderboard.byRating(),
    round: lobby.rounds.at(-1)?.stateAt(lobby.options.now()),
  };
}

export function projectorState(lobby: Lobby): ProjectorState {
  const now = lobby.options.now();
  const { feature, isPicked, others } = lobby.projector;
  return {
    game: feature instanceof GameTable
      ? watched(feature, false, lobby.projector.viewAt(now))
      : undefined,
    podium: feature instanceof Round ? feature.stateAt(now) : undefined,
    isPicked,
    others: others.slice(0, SMALL_GAMES).map(smallGame),
    unshownGames: Math.max(0, others.length - SMALL_GAMES),
    pastRounds: lobby.rounds.filter((round) => round.isOver(now)).map(({ number }) => number),
  };
}

export function visitorState(
  visitor: Visitor,
  lobby: Lobby,
  hall: Hall,
  adviser: Adviser,
): VisitorState {
  const { name, game, watching, program } = visitor;
  if (game?.human) return gameState(visitor, game, game.human, lobby, adviser);
  const shown = watching ?? game?.table;
  return {
    page: "lobby-hall",
    now: lobby.options.now(),
    name,
    hall,
    levels: [...lobby.options.bots].map(([name, { label }]) => ({ name, label })),
    isSeeking: visitor.wantsPairing(lobby.round !== undefined),
    ...newsFor(visitor, lobby),
    game: shown && watched(shown, shown === game?.table),
    program: program?.state,
  };
}

function gameState(
  visitor: Visitor,
  game: OwnGame,
  human: HumanPlayer,
  lobby: Lobby,
  adviser: Adviser,
): GameState {
  const { table, seat } = game;
  const now = lobby.options.now();
  const outcome = table.outcomeAt(seat);
  const view = outcome ? advance(human.view, { type: "end", outcome }) : human.view;
  const { hint, review } = adviser.on(view, game, visitor);
  const other = lobby.opponentOf(visitor);
  const canPlayAgain = !table.isRated || (!lobby.round && other?.isFree(now) === true);
  return {
    page: "lobby-game",
    now,
    opponent: table.names[1 - seat]!,
    dueAt: table.isRated ? table.dueAt(seat, now) : undefined,
    // The board itself tells of a rematch.
    ...newsFor(visitor, lobby, other),
    board: {
      page: "board",
      view,
      pendingShot: outcome ? undefined : human.pendingShot,
      layoutSeed: table.game.seats[seat]!.layoutSeed,
      notice: boardNews(visitor, game, lobby),
      costOfLeaving: costOfLeaving(game, lobby),
      hint,
      review,
      offersRematch: !visitor.isPlaying && !visitor.challenged && canPlayAgain,
    },
  };
}

function newsFor(visitor: Visitor, lobby: Lobby, except?: Visitor): VisitorNews {
  const { notice, challenged, isPlaying, isSittingOut } = visitor;
  const challengers = isPlaying
    ? []
    : [...lobby.visitors.values()].filter((it) =>
      it.challenged === visitor && it !== except && it.isFree(lobby.options.now())
    );
  return {
    notice,
    challenged: challenged === except ? undefined : challenged?.name,
    challengers: challengers.map(({ name }) => name),
    isSittingOut: isSittingOut && !isPlaying && lobby.round !== undefined,
  };
}

function watched(table: GameTable, isOwn: boolean, view = table.publicView()): WatchedGame {
  const { names } = table;
  return { view, names: namesOf(names[0]!, names[1]!), isOwn, away: table.awayNames };
}

function smallGame(table: GameTable): SmallGame {
  const { id, names, hits } = table;
  const { opponentShots, shots, outcome } = table.publicView();
  const seas = [opponentShots, shots].map((answers) =>
    new Chart(answers).marks.map((mark) => mark[0]).join("")
  );
  const winner = outcome && ["win", "loss"].indexOf(outcome.result);
  return { id, names, hits, seas, winner };
}
