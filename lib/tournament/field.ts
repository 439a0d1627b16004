// Who is in a tournament, and who has been left out of it.
import { InputError } from "../common/errors.ts";
import { withCommas } from "../common/text.ts";
import { describeProblem } from "../programs/describe.ts";
import { isMachineProblem } from "../programs/problem.ts";
import { checkEntrantCount, claimName } from "./applicants.ts";
import type { Entrant } from "./entrants.ts";
import type { TournamentGame } from "./game.ts";
import type { Header } from "./results.ts";
import {
  earlyEntrants,
  type EntrantIdentity,
  MAX_GAMES,
  type Tournament,
  type Unplayable,
} from "./tournament.ts";

export interface Field {
  /** In the order of the tournament's own list. */
  readonly entrants: readonly Entrant[];
  readonly unplayable: readonly Unplayable[];
}

/** Pairs each of a log's entrants with one that was given now. Undefined if any is missing. */
export function matchUp<Given extends EntrantIdentity>(
  logged: readonly EntrantIdentity[],
  given: readonly Given[],
): Given[] | undefined {
  const free = new Set(given);
  const matched: Given[] = [];
  for (const { name, source } of logged) {
    const alike = [...free].filter((other) => other.source === source);
    // The name of a submission follows from its source, and a later release may read it better.
    const match = alike.find((other) => other.name === name) ??
      (source.startsWith("submission:") ? alike[0] : undefined) ??
      // A late entrant of the same name, given first, has made this one `name (2)`.
      alike.find((other) => other.name.replace(/ \(\d+\)$/, "") === name.replace(/ \(\d+\)$/, ""));
    if (!match) return undefined;
    free.delete(match);
    matched.push(match);
  }
  return matched;
}

/** The `logged` entrants keep their places and names. Any others that can play come after them. */
export function fieldOf(given: readonly Entrant[], logged: readonly EntrantIdentity[] = []): Field {
  const matched = matchUp(logged, given)!;
  const blocked = matched.find(({ program, problem }) =>
    !program && problem && isMachineProblem(problem)
  );
  if (blocked) {
    throw new InputError(`Cannot resume without ${blocked.name}. ${blocked.problem!.reason}`);
  }
  const taken = new Set(logged.map(({ name }) => name));
  const others = given.filter((entrant) => !matched.includes(entrant))
    .map((entrant) => ({ ...entrant, name: claimName(entrant.name, taken) }));
  const canPlay = ({ program, problem }: Entrant): boolean => Boolean(program || !problem);
  const entrants = [
    ...matched.map((entrant, n) => ({ ...entrant, id: undefined, ...logged[n] })),
    ...others.filter(canPlay),
  ];
  checkEntrantCount(entrants.length);
  const unplayable = others.filter((entrant) => !canPlay(entrant)).map(({ name, id, problem }) => (
    {
      name,
      id,
      status: problem!.kind,
      reason: describeProblem(problem!),
      output: [...problem!.output],
    }
  ));
  return { entrants, unplayable };
}

/** The header for a field, which carries on from an `earlier` one if there is that. */
export function headerFor(
  game: TournamentGame,
  settings: Tournament,
  { entrants, unplayable }: Field,
  earlier?: Tournament,
): Header {
  const early = earlier ? earlyEntrants(earlier) : entrants.length;
  const tournament = {
    ...settings,
    entrants: entrants.map(({ name, source, id }) => ({ name, source, id })),
    firstLate: early < entrants.length ? early : undefined,
  };
  const schedule = game.scheduleOf(tournament);
  if (schedule.games > MAX_GAMES) {
    throw new InputError(`A tournament has at most ${withCommas(MAX_GAMES)} games.`);
  }
  return { game, tournament, schedule, unplayable };
}
