// Plays no games. The first player wins each, and its `moves` say how the job was run.
import { serveJobs } from "../../lib/common/workers.ts";
import type { MatchJob, MatchNews } from "../../lib/tournament/worker.ts";

serveJobs<MatchJob, MatchNews>(({ match, entrants, isAlone }, emit) => {
  if (entrants[1]!.name === "broken") throw new Error("A bug.");
  if (entrants[1]!.name === "slow" && !isAlone) return emit("overloaded");
  const moves = isAlone ? "alone" : "shared";
  // Last game first, so that the order is for the runner to restore.
  for (let game = match.firstGame + match.games - 1; game >= match.firstGame; game--) {
    emit({ game, players: [...match.players], scores: [1, 0], moves });
  }
});
