// Runs the tests that need nothing of Linux: no /proc, POSIX signal or shell. Arguments: other tests.
import { ROOT } from "../toolchain.ts";

const END_TO_END = [
  "coach",
  "grade",
  "lobby",
  "program_player",
  "records",
  "released",
  "starter_bots",
  "tank_lobby",
  "tank_lockstep",
  "windows",
].map((name) => `tests/e2e/${name}_test.ts`).concat(
  "tests/lib/battleships/lobby/restart_test.ts",
  "tests/slow/lobby_restart_test.ts",
  "tests/slow/pairings_test.ts",
  "tests/slow/typed_game_test.ts",
  "tests/slow/walk_throughs_test.ts",
);

const tests = Deno.args.length > 0 ? Deno.args : END_TO_END;
const args = ["test", "-A", "--no-check", ...tests];
Deno.exit((await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).spawn().status).code);
