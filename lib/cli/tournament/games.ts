import { BATTLESHIPS } from "../../battleships/referee/tournament_game.ts";
import { BATTLE_TANK } from "../../tank/referee/tournament_game.ts";
import type { TournamentGame } from "../../tournament/game.ts";

/** Every game that a results file can be of. */
export const TOURNAMENT_GAMES: readonly TournamentGame[] = [BATTLESHIPS, BATTLE_TANK];
