import { type Fleet, randomFleet } from "../../lib/battleships/rules/fleet.ts";
import { InputError } from "../../lib/common/errors.ts";
import type { Random } from "../../lib/common/random.ts";
import { printable } from "../../lib/common/text.ts";
import { withChanges } from "../../lib/battleships/engine/player.ts";
import type { LocalPlayer, PlayerContext } from "../local_player.ts";
import { parsePlayerSpec } from "../spec.ts";
import { LEVELS } from "./ai/levels.ts";
import { type BotOptions, openBot } from "./bots.ts";
import { LineHuman } from "./line_human.ts";
import { ScreenHuman } from "./screen_human.ts";
import { loadMoveFile } from "./script.ts";
import { WebPlayer } from "./web.ts";

export interface PlayerOptions extends BotOptions, PlayerContext {
  /** `random`, or a move file whose ships replace the player's own choice. */
  readonly fleet?: string;
}

/** Turns a player's name into a player. Every file is read and checked here, before any game. */
export function openPlayer(text: string, options: PlayerOptions): LocalPlayer {
  const nextFleet = options.fleet === undefined ? undefined : fleets(options.fleet, options.random);
  const local = playerFor(text, options);
  if (!nextFleet) return local;
  return {
    ...local,
    newPlayer: (opponent) => withChanges(local.newPlayer(opponent), { placeFleet: nextFleet }),
  };
}

function playerFor(text: string, options: PlayerOptions): LocalPlayer {
  const { kind } = parsePlayerSpec(text, LEVELS);
  if (kind !== "human" && kind !== "web") return { newPlayer: openBot(text, options) };
  const person = kind === "web"
    ? new WebPlayer(options)
    : options.isFullScreen
    ? new ScreenHuman(options)
    : new LineHuman(options);
  return { newPlayer: () => person, person };
}

function fleets(source: string, random: Random): () => Fleet {
  let games = 0;
  if (source === "random") {
    return () => {
      games++;
      return randomFleet(random.fork(`fleet ${games}`));
    };
  }
  const { fleet } = loadMoveFile(source);
  if (fleet) return () => fleet;
  throw new InputError(`${printable(source)} has no ships. Add a line like "tug A1 across".`);
}
