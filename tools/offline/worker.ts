import "./prelude.ts";
import "../../lib/cli/tournament/worker.ts";
