import { COURSE_TARGETS } from "./course_targets.ts";
import { GAME_TARGETS } from "./game_targets.ts";
import { PROGRAM_TARGETS } from "./program_targets.ts";
import type { Target } from "./target.ts";

export const TARGETS: Record<string, Target> = {
  ...GAME_TARGETS,
  ...COURSE_TARGETS,
  ...PROGRAM_TARGETS,
};
