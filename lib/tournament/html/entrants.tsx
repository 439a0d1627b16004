import type { JSX } from "preact";
import { plural, printable, withCommas } from "../../common/text.ts";
import type { Drawings } from "../analysis.ts";
import type { GameResult } from "../game_result.ts";
import type { Scoring, Standing, Table } from "../standings.ts";
import { cellText, profileColumns } from "../text_reports.ts";
import { Expandable } from "./expandable.tsx";
import { Name, sectionId } from "./name.tsx";
import { Opponents } from "./opponents.tsx";

/** Past this many entrants, sections hold fewer games and are laid out only when seen. */
const LARGE_FIELD = 100;
const GAMES_SHOWN = { usual: 6, inLargeField: 2 };

export function Entrants({ table, scoring }: { table: Table; scoring: Scoring }): JSX.Element {
  const { drawings } = scoring;
  return (
    <div class={table.standings.length > LARGE_FIELD ? "large" : undefined}>
      <h2>Entrants</h2>
      {table.standings.map((standing, row) => (
        <section key={row} id={sectionId(row)} class="entrant">
          <h3>
            <Name name={standing.name} />
          </h3>
          <p>{headline(standing, scoring)}</p>
          {standing.games > 0 && <Opponents table={table} row={row} />}
          <Forfeits table={table} standing={standing} />
          {drawings && (
            <>
              <div class="boards">
                {table.details.profiles[row]!.heatMaps.map(drawings.heatMap)}
              </div>
              <Games table={table} row={row} drawings={drawings} />
            </>
          )}
        </section>
      ))}
    </div>
  );
}

function headline(standing: Standing, scoring: Scoring): string {
  const { rank, elo, games, wins } = standing;
  if (rank === null) return "Unranked: it has no games that count.";
  const measures = profileColumns(scoring, standing)
    .map((column) => `${column.title} ${cellText(column, standing)}.`);
  return [
    `Rank ${rank}, Elo ${elo}. Won ${withCommas(wins)} of ${plural(games, "game")}.`,
    ...measures,
  ]
    .join(" ");
}

function Forfeits({ table, standing }: { table: Table; standing: Standing }): JSX.Element | null {
  if (standing.forfeits === 0) return null;
  const kept = table.forfeits.filter(({ name }) => name === standing.name);
  const others = standing.forfeits - kept.length;
  return (
    <>
      <h4>{plural(standing.forfeits, "forfeit")}</h4>
      {kept.map(({ game, reason, frames = [], output = [] }) => (
        <Expandable key={game} blocks={[frames, output]}>
          Game {game}: {printable(reason)}
        </Expandable>
      ))}
      {others > 0 && <p>The results file has the other {withCommas(others)}.</p>}
    </>
  );
}

function Games(
  { table, row, drawings }: { table: Table; row: number; drawings: Drawings },
): JSX.Element | null {
  const { names, profiles } = table.details;
  const { player, wins, losses } = profiles[row]!;
  const most = profiles.length > LARGE_FIELD ? GAMES_SHOWN.inLargeField : GAMES_SHOWN.usual;
  // There is more to learn from a loss, so wins get a third of the places.
  const lossesShown = losses.slice(0, most - Math.min(wins.length, Math.ceil(most / 3)));
  const games = [...lossesShown, ...wins].slice(0, most).sort((a, b) => a.game - b.game);
  if (games.length === 0) return null;
  const ending = ({ forfeits = [] }: GameResult): string =>
    forfeits.length > 0 ? " by forfeit" : "";
  return (
    <>
      <h4>Sample games</h4>
      {games.map((result) => (
        <details key={result.game}>
          <summary>
            Game {result.game}: {wins.includes(result) ? "won" : "lost"}
            {ending(result)} against{" "}
            <Name name={names[result.players.find((other) => other !== player)!]!} />
          </summary>
          {result.forfeits?.map(({ seat, reason }) => (
            <p key={seat}>
              <Name name={names[result.players[seat]!]!} /> forfeits. {printable(reason)}
            </p>
          ))}
          {drawings.game(result, result.players.map((index) => names[index]!))}
        </details>
      ))}
    </>
  );
}
