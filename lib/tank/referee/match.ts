import { Random } from "../../common/random.ts";
import type { MatchContext, MatchEnd } from "../../tournament/game.ts";
import type { ResultForfeit } from "../../tournament/game_result.ts";
import type { Match } from "../../tournament/schedule.ts";
import { TankGame } from "../engine/game.ts";
import type { TankPlayer } from "../engine/player.ts";
import type { LoggedEvent } from "../rules/record.ts";
import { generateSetup } from "../rules/setup.ts";
import { countsIn } from "./measures.ts";
import { formatCommands } from "./moves.ts";
import { mapOf, type TankTournament } from "./schedule.ts";
import { SeatedPrograms } from "./seated_programs.ts";

/** The game starts when the last entrant is seated, not by the lobby's timer. */
const NO_TIMER = { startDelayMs: 1e9, startsWhenFull: false };
const IDLE: TankPlayer = { nextCommand: () => undefined };

export async function playMatch(
  tournament: TankTournament,
  match: Match,
  { entrants, openBot, emit, isAlone, signal }: MatchContext<() => TankPlayer>,
): Promise<MatchEnd> {
  const seeds = new Random(tournament.seed);
  const map = mapOf(tournament, match.firstGame);
  const { terrain, items } = generateSetup(tournament.rules, seeds.fork(`map ${map}`));
  const random = seeds.fork(match.firstGame);
  const events: LoggedEvent[] = [];
  const game = new TankGame({ rules: { ...tournament.rules, ...NO_TIMER }, terrain, items }, {
    random,
    lockstep: tournament.lockstep,
    onEvent: (event) => events.push(event),
  });
  const programs = new SeatedPrograms(game, tournament, signal);
  const forfeits: ResultForfeit[] = [];
  try {
    for (const [seat, { name, source, program, problem }] of entrants.entries()) {
      const absence = program
        ? await programs.seat(program, seat, name)
        : problem && { seat, reason: problem.reason, output: [...problem.output] };
      if (absence) forfeits.push(absence);
      if (absence) game.seat({ name, player: IDLE });
      else if (!program) game.seat({ name, player: openBot(source, random.fork(seat))() });
    }
    if (programs.wasHeldUp && !isAlone) return "overloaded";
    game.state.startNow();
    const scene = programs.isAnyPlaying ? await game.run(programs.signal) : game.simulate();
    forfeits.push(...await programs.crashes());
    emit({
      game: match.firstGame,
      players: [...match.players],
      scores: scene.tanks.map(({ points }) => points),
      counts: countsIn(scene),
      ...forfeits.length > 0 && { forfeits },
      moves: formatCommands(events),
      setup: { terrain, items },
    });
    return "played";
  } finally {
    await programs.close();
  }
}
