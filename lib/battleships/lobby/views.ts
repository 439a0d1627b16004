// What each page is sent. Only a person's own board has ships that are afloat.
import type { Hall, PersonStatus, VisitorState, WatchedGame } from "../page/lobby/state.ts";
import type { BoardState } from "../page/state.ts";
import type { Review } from "../rules/review.ts";
import type { GameView } from "../rules/view.ts";
import type { Lobby } from "./lobby.ts";
import { sameNameKey } from "./names.ts";
import { PersonSide } from "./sides.ts";
import type { Table } from "./table.ts";
import type { Visitor } from "./visitor.ts";

/** The AI's help, which the lobby is handed since it knows no player. */
export interface Coach {
  hintFor(view: GameView): number[] | undefined;
  reviewOf(view: GameView): Review | undefined;
}

export function statusOf(visitor: Visitor, lobby: Lobby): PersonStatus {
  return visitor.isPlaying ? "playing" : lobby.isFree(visitor) ? "free" : "away";
}

/** What everyone sees alike. */
export function hallOf(lobby: Lobby): Hall {
  const { round, isInRound } = lobby;
  const isShown = ({ name }: { name: string }): boolean => !lobby.removed.has(sameNameKey(name));
  return {
    people: [...lobby.visitors.values()].map((visitor) => (
      { name: visitor.name, status: statusOf(visitor, lobby), isProgram: visitor.fieldsProgram }
    )),
    games: [...lobby.tables.values()].map(({ id, sides, hits }) => (
      { id, names: sides.map(({ name }) => name), hits }
    )),
    leaderboard: lobby.leaderboard.byRating().filter(isShown),
    round: round && {
      ...{ number: round.number, endsAt: round.endsAt, isOver: !isInRound },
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
  const { name, person, table, watching, program } = visitor;
  const now = lobby.options.now();
  if (person) {
    const opponent = table!.sides.find((side) => side !== person)!;
    return {
      ...{ page: "lobby-game", now, opponent: opponent.name },
      board: boardOf(visitor, person, lobby, coach),
      dueAt: table!.isRated ? table!.dueAt(person) : undefined,
    };
  }
  const shown = watching ?? table;
  return {
    ...{ page: "lobby-hall", now, name, hall, notice: visitor.notice },
    isSeeking: lobby.isInRound ? !visitor.isSittingOut : visitor.seekingSince !== undefined,
    challenged: visitor.challenged?.name,
    challengers: challengersOf(visitor, lobby).map(({ name }) => name),
    game: shown && watched(shown, shown === table),
    program: program && {
      ...{ port: program.port, opponent: visitor.programOpponent, isWaiting: program.isWaiting },
      ...{ frames: program.frames, report: program.report, stranger: program.stranger },
    },
  };
}

function challengersOf(visitor: Visitor, lobby: Lobby): Visitor[] {
  return [...lobby.visitors.values()].filter(({ challenged }) => challenged === visitor);
}

function watched({ sides: [first, second], publicView }: Table, isOwn: boolean): WatchedGame {
  const opponent = second!.name === first!.name ? `${second!.name} (2)` : second!.name;
  return { view: publicView, names: { you: first!.name, opponent }, isOwn };
}

function boardOf(visitor: Visitor, person: PersonSide, lobby: Lobby, coach: Coach): BoardState {
  const { view, pendingShot, layoutSeed } = person;
  const { isRated } = visitor.table!;
  return {
    ...{ page: "board", view, pendingShot, layoutSeed },
    notice: noticeFor(visitor, lobby),
    hint: isRated ? undefined : coach.hintFor(view),
    review: view.outcome && coach.reviewOf(view),
    offersRematch: !visitor.isPlaying && !visitor.challenged && !(isRated && lobby.isInRound),
  };
}

function noticeFor(visitor: Visitor, lobby: Lobby): string {
  const side = visitor.table!.sides.find((side) => side !== visitor.person)!;
  const other = visitor.table!.isRated ? lobby.find(side.name) : undefined;
  if (!other) return "";
  if (visitor.isPlaying) {
    if (!(side instanceof PersonSide)) return "";
    if (lobby.isAway(other)) return `${other.name} has lost the connection.`;
    if (side.view.phase === "placing") return `${other.name} is still placing.`;
    return visitor.person!.view.phase === "placing" ? `${other.name} is ready.` : "";
  }
  if (lobby.isInRound) {
    return visitor.isSittingOut ? "You are sitting out." : "The next game is coming.";
  }
  if (other.challenged === visitor) return `${other.name} wants a rematch.`;
  if (other.table !== visitor.table) return `${other.name} has gone back to the lobby.`;
  return visitor.challenged ? `Waiting for ${other.name} to accept the rematch.` : "";
}
