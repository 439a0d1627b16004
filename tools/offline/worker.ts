import "./prelude.ts";
import "../../players/worker.ts";
