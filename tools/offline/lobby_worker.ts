import "../../players/lobby_worker.ts";
