import "../../players/worker.ts";
