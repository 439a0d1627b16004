import { htmlDocument } from "../common/html.tsx";
import type { TournamentGame } from "./game.ts";
import { CrossTable } from "./html/cross_table.tsx";
import { Entrants } from "./html/entrants.tsx";
import { Incidents } from "./html/incidents.tsx";
import { RatingsPlot } from "./html/ratings_plot.tsx";
import style from "./html/report.css" with { type: "text" };
import { StandingsTable } from "./html/standings_table.tsx";
import type { Summary } from "./ledger.ts";
import { progressNotes } from "./text_reports.ts";

/** One page that loads nothing from anywhere. Its only script is the game's own viewer. */
export function htmlReport(summary: Summary, game: TournamentGame): string {
  const title = `${game.title} tournament`;
  const { drawings } = game;
  return htmlDocument(
    { title, style: style + (drawings?.style ?? ""), script: drawings?.script },
    <main>
      <h1>{title}</h1>
      <p>{progressNotes(summary).join(" ")}</p>
      <StandingsTable table={summary} scoring={game} />
      <Incidents {...summary} />
      <RatingsPlot {...summary} />
      <CrossTable {...summary} />
      <Entrants table={summary} scoring={game} />
    </main>,
  );
}
