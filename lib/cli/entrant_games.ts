import { eventsOf } from "../battleships/referee/moves.ts";
import { BATTLESHIPS } from "../battleships/referee/tournament_game.ts";
import type { GameEvent } from "../battleships/rules/view.ts";
import { InputError } from "../common/errors.ts";
import type { RecordedGame } from "../common/record_file.ts";
import { listed, plural, printable, quote } from "../common/text.ts";
import type { GameResult } from "../tournament/game_result.ts";
import { asRecorded } from "./records.ts";
import { readJudgedResults } from "./results_files.ts";

/** A game as the entrant saw it. */
interface EntrantGame extends RecordedGame<GameEvent> {
  readonly opponent: string;
  /** Such as `lost in 41 shots`. */
  readonly ending: string;
}

/** One entrant's games in a Battleships results file, or just the one `wanted`. */
export function* entrantGames(
  path: string,
  name: string,
  wanted: number | undefined,
): Generator<[number, EntrantGame]> {
  const seen = new Set<number>();
  let names: string[] = [];
  for (
    const { result, line, header: { game, tournament, unplayable } } of readJudgedResults(path)
  ) {
    if (!result) {
      if (game.kind !== BATTLESHIPS.kind) {
        throw new InputError("That is Battle Tank: use tank replay.");
      }
      names = tournament.entrants.map((entrant) => entrant.name);
      if (unplayable.some((entrant) => isSameName(entrant.name, name))) names.push(name);
      continue;
    }
    const seat = result.players.findIndex((player) => isSameName(names[player]!, name));
    if (seat < 0 || result.game !== (wanted ?? result.game) || seen.has(result.game)) continue;
    seen.add(result.game);
    const entrants = [name, names[result.players[1 - seat]!]!];
    const recorded = asRecorded(path, line, entrants, () => eventsOf(result, tournament, seat));
    yield [result.game, { ...recorded, opponent: entrants[1]!, ending: endingOf(result, seat) }];
    if (wanted !== undefined) return;
  }
  if (seen.size > 0) return;
  throw new InputError(
    names.some((known) => isSameName(known, name))
      ? `${printable(path)} holds no game${wanted ? ` ${wanted}` : "s"} of ${printable(name)}.`
      : `No entrant is called ${quote(name)}. The entrants are ${printable(listed(names))}.`,
  );
}

/** An accent in a folder's name may not be encoded as the keyboard types it. */
function isSameName(a: string, b: string): boolean {
  return a.normalize() === b.normalize();
}

function endingOf({ scores, shots, forfeits, void: voided }: GameResult, seat: number): string {
  if (voided !== undefined) return "void";
  const verb = scores[seat] ? "won" : "lost";
  if (forfeits?.length) return `${verb} by forfeit`;
  return shots === undefined ? verb : `${verb} in ${plural(shots, "shot")}`;
}
