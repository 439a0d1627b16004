// What a visitor's board says about their opponent and about the round.
import type { Lobby } from "./lobby.ts";
import type { OwnGame, Visitor } from "./visitor.ts";

/** The end of a round is news for this long, to someone whose game was no part of it. */
const FRESH_MS = 60_000;

export function boardNews(visitor: Visitor, game: OwnGame, lobby: Lobby): string {
  const other = lobby.opponentOf(visitor);
  const news = visitor.isPlaying
    ? [other && ofOpponent(other, game, lobby), ofRoundInGame(visitor, game, lobby)]
    : [ofRoundAfterGame(visitor, game, lobby), other && ofRematch(visitor, other, lobby)];
  return news.filter(Boolean).join(" ");
}

export function costOfLeaving({ table }: OwnGame, { round }: Lobby): string | undefined {
  if (!table.isRated) return undefined;
  if (!table.hasBegun) return "It has not begun, so nobody loses.";
  return round && round.number === table.game.round
    ? "It counts as a loss, and you sit out until you join the round again."
    : "It counts as a loss.";
}

function ofOpponent(other: Visitor, { human }: OwnGame, lobby: Lobby): string {
  const { name, game } = other;
  if (!game?.human) return "";
  if (other.isAway(lobby.options.now())) return `${name} has lost the connection.`;
  if (game.human.isPlacing) return `${name} is still placing.`;
  return human?.isPlacing ? `${name} is ready.` : "";
}

function ofRoundInGame(visitor: Visitor, { table }: OwnGame, lobby: Lobby): string {
  const { round } = lobby;
  const begunIn = table.game.round;
  if (!round && begunIn === undefined) return ofEndedRound(visitor, lobby);
  if (!round) return `Round ${begunIn} is over, so this game counts only on the leaderboard.`;
  return visitor.isSittingOut || begunIn === round.number
    ? ""
    : `Round ${round.number} is on. To join it, finish this game, which is not part of it.`;
}

function ofRoundAfterGame(visitor: Visitor, { table }: OwnGame, lobby: Lobby): string {
  const { round } = lobby;
  if (!round) return ofEndedRound(visitor, lobby, table.game.round);
  if (visitor.isSittingOut || visitor.isPlayedByProgram) return "";
  return `Your next game in round ${round.number} is coming.`;
}

function ofEndedRound(visitor: Visitor, { rounds, options }: Lobby, playedIn?: number): string {
  const ended = rounds.at(-1);
  if (!ended || (ended.number !== playedIn && options.now() - ended.endsAt > FRESH_MS)) return "";
  const place = ended.scores.byWins().find(({ name }) => name === visitor.name);
  return `Round ${ended.number} is over${place ? `, and you are number ${place.rank}` : ""}.`;
}

function ofRematch(visitor: Visitor, other: Visitor, lobby: Lobby): string {
  const { name } = other;
  if (lobby.round) return "";
  if (other.challenged === visitor) return `${name} wants a rematch.`;
  if (visitor.challenged === other) return `Waiting for ${name} to accept the rematch.`;
  if (other.isPlaying) return `${name} is in another game.`;
  if (!other.isFree(lobby.options.now())) return `${name} is not connected.`;
  return other.game?.table === visitor.game?.table ? "" : `${name} has gone back to the lobby.`;
}
