import { readTextFile } from "../../lib/common/text_file.ts";
import type { TankPlayer } from "../../lib/tank/engine/player.ts";
import { parseMoveFile, type Step } from "../../lib/tank/rules/move_file.ts";

export function loadTankMoves(path: string): Step[] {
  return parseMoveFile(path, readTextFile(path));
}

/** Takes one step an update, and stands still when there are none. `steps` may grow meanwhile. */
export function scriptedTank(steps: readonly Step[]): TankPlayer {
  let index = 0;
  let done = 0;
  return {
    nextCommand() {
      const step = steps[index];
      if (!step) return undefined;
      done++;
      if (done === step.count) {
        index++;
        done = 0;
      }
      return step.action === "wait" ? undefined : step.action;
    },
  };
}
