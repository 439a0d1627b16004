// The lobby's lists of people, games and results.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { plural } from "../../../common/text.ts";
import { Countdown, Panel } from "./parts.tsx";
import type { Hall, Placing, RoundState } from "./state.ts";

/** A list starts this short, so that a phone reaches what lies below it. */
const FEW_ROWS = 5;
/** Past this, those who share a step of the podium are only counted. */
const NAMES_A_STEP = 15;
const STATUS_ORDER = ["free", "playing", "away"];

/** The first few rows and any that must be seen, with a button for the rest. */
function useFew<Row>(
  rows: readonly Row[],
  what: string,
  { count = FEW_ROWS, isKept }: { count?: number; isKept?: (row: Row) => boolean } = {},
): [readonly Row[], ComponentChildren] {
  const [showsAll, setShowsAll] = useState(false);
  const few = rows.filter((row, n) => n < count || isKept?.(row));
  if (few.length === rows.length) return [rows, undefined];
  const button = (
    <button type="button" class="more" onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? `Show fewer ${what}` : `Show all ${rows.length} ${what}`}
    </button>
  );
  return [showsAll ? rows : few, button];
}

export function RankingTable(
  { rows, own, count }: { rows: readonly Placing[]; own?: string; count?: number },
): JSX.Element {
  const [shown, more] = useFew(rows, "places", { count, isKept: ({ name }) => name === own });
  if (rows.length === 0) return <p class="aside">No game between two visitors has ended yet.</p>;
  const hasElo = rows[0]!.elo !== undefined;
  return (
    <>
      <table>
        <thead>
          <tr>
            {["Rank", "Name", "Won", "Lost", ...hasElo ? ["Elo"] : []].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ rank, name, wins, losses, elo }) => (
            <tr key={name} class={name === own ? "own" : undefined}>
              <td>{rank}</td>
              <td>
                <bdi>{name}</bdi>
              </td>
              <td>{wins}</td>
              <td>{losses}</td>
              {hasElo && <td>{elo}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

/** Equals share a step. */
export function Podium({ standings }: Pick<RoundState, "standings">): JSX.Element {
  const steps = [1, 2, 3]
    .map((place) => standings.filter(({ rank, wins }) => rank === place && wins > 0))
    .filter((equals) => equals.length > 0);
  if (steps.length === 0) return <p class="aside">Nobody is on the podium.</p>;
  return (
    <ol class="podium" aria-label="Podium">
      {steps.map((equals) => {
        const { rank, wins } = equals[0]!;
        const named = equals.slice(0, NAMES_A_STEP);
        return (
          <li key={rank} class={`place-${rank}`}>
            <p class={equals.length > 2 ? "shared" : undefined}>
              {named.map(({ name }) => <bdi key={name}>{name}</bdi>)}
              {named.length < equals.length && <i>and {equals.length - named.length} more</i>}
            </p>
            <span>
              <b>{rank}</b> {plural(wins, "win")}
            </span>
          </li>
        );
      })}
    </ol>
  );
}

export function RoundPanel(
  { round, now, own, count }: { round: RoundState; now: number; own?: string; count?: number },
): JSX.Element {
  const { number, isOver, endsAt, standings } = round;
  const place = standings.find(({ name }) => name === own);
  if (isOver) {
    return (
      <Panel title={`Round ${number} is over`}>
        <Podium standings={standings} />
        {place && <p>You are number {place.rank}, with {plural(place.wins, "win")}.</p>}
      </Panel>
    );
  }
  return (
    <Panel title={`Round ${number}`}>
      <p class="big">
        <Countdown now={now} until={endsAt} /> left
      </p>
      <RankingTable rows={standings} own={own} count={count} />
    </Panel>
  );
}

export function GameList(
  { games, onWatch }: Pick<Hall, "games"> & { onWatch: (id: number) => void },
): JSX.Element {
  const [shown, more] = useFew(games, "games", { count: 3 });
  return (
    <Panel title="Games in progress">
      {games.length === 0 && <p class="aside">None just now.</p>}
      <ul class="rows">
        {shown.map(({ id, names: [first, second], hits }) => (
          <li key={id}>
            <span>
              <bdi>{first}</bdi> <b>{hits.join("–")}</b> <bdi>{second}</bdi> <small>hits</small>
            </span>
            <button
              type="button"
              aria-label={`Watch ${first} and ${second}`}
              onClick={() => onWatch(id)}
            >
              Watch
            </button>
          </li>
        ))}
      </ul>
      {more}
    </Panel>
  );
}

export function People(
  { people, button, count }: Pick<Hall, "people"> & {
    button: (person: Hall["people"][number]) => ComponentChildren;
    count?: number;
  },
): JSX.Element {
  const sorted = people.toSorted((a, b) =>
    STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status)
  );
  const [shown, more] = useFew(sorted, "people", { count });
  return (
    <Panel title="Who is here">
      {people.length === 0 && <p class="aside">Nobody else yet.</p>}
      <ul class="rows">
        {shown.map((person) => (
          <li key={person.name} class={person.status}>
            <span>
              <bdi>{person.name}</bdi>{" "}
              <small>{person.isProgram && "program, "}{person.status}</small>
            </span>
            {button(person)}
          </li>
        ))}
      </ul>
      {more}
    </Panel>
  );
}
