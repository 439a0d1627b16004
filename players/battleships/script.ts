import { randomFleet } from "../../lib/battleships/rules/fleet.ts";
import { type MoveFile, parseMoveFile } from "../../lib/battleships/rules/move_file.ts";
import { Failure } from "../../lib/common/errors.ts";
import type { Random } from "../../lib/common/random.ts";
import { plural, printable } from "../../lib/common/text.ts";
import type { Player } from "../../lib/battleships/engine/player.ts";
import { readTextFile } from "../../lib/common/text_file.ts";

export function loadMoveFile(path: string): MoveFile {
  return parseMoveFile(path, readTextFile(path));
}

/** Plays a move file as written. `fallback` fires once its shots have run out. */
export function scriptPlayer(
  path: string,
  moves: MoveFile,
  random: Random,
  fallback?: Player,
): Player {
  return {
    placeFleet: () => moves.fleet ?? randomFleet(random),
    chooseShot(view, signal) {
      const shot = moves.shots[view.shots.length] ?? fallback?.chooseShot(view, signal);
      if (shot) return shot;
      throw new Failure(
        `${printable(path)} ran out of shots after ${
          plural(moves.shots.length, "shot")
        }. Add more.`,
        "fallback-player",
      );
    },
    observe: (event, view) => fallback?.observe?.(event, view),
  };
}
