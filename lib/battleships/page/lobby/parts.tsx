// What the hall and the host's page have in common.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { plural } from "../../../common/text.ts";
import { post } from "../../../web/page/connection.ts";
import type { LobbyRequest } from "./messages.ts";
import type { Hall, HallState, Placing } from "./state.ts";

export type Act = (message: LobbyRequest) => Promise<void>;

/** Gives the way to send a message, and the server's reason if it refused the last. */
export function useAct(): [Act, string] {
  const [refusal, setRefusal] = useState("");
  return [async (message) => setRefusal(await post(message)), refusal];
}

/** Counts down to `until`, which is by the same clock as `now`. */
export function Countdown({ now, until }: { now: number; until: number }): JSX.Element {
  const offset = useMemo(() => now - Date.now(), [now]);
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 500);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.ceil((until - Date.now() - offset) / 1000));
  return (
    <span role="timer" class={seconds <= 10 ? "countdown urgent" : "countdown"}>
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}

export function Panel(props: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="panel" aria-label={props.title}>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}

export function LevelOptions({ levels }: Pick<HallState, "levels">): JSX.Element {
  return <>{levels.map(({ name, label }) => <option key={name} value={name}>{label}</option>)}</>;
}

export function RankingTable(
  { rows, own }: { rows: readonly Placing[]; own?: string },
): JSX.Element {
  if (rows.length === 0) return <p class="aside">No game between two visitors has ended yet.</p>;
  const hasElo = rows[0]!.elo !== undefined;
  return (
    <table>
      <thead>
        <tr>
          {["Rank", "Name", "Won", "Lost", ...hasElo ? ["Elo"] : []].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ rank, name, wins, losses, elo }) => (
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
  );
}

export function RoundPanel(
  { round, now, own }: { round: NonNullable<Hall["round"]>; now: number; own?: string },
): JSX.Element {
  const { number, isOver, endsAt, standings } = round;
  const podium = standings.filter(({ rank, wins }) => rank <= 3 && wins > 0);
  return (
    <Panel title={isOver ? `Round ${number} is over` : `Round ${number}`}>
      {!isOver && (
        <p class="big">
          <Countdown now={now} until={endsAt} /> left
        </p>
      )}
      {isOver && podium.length > 0
        ? (
          <ol class="podium" aria-label="Podium">
            {podium.map(({ rank, name, wins }) => (
              <li key={name} class={`place-${rank}`}>
                <bdi>{name}</bdi>
                <span>
                  <b>{rank}</b> {plural(wins, "win")}
                </span>
              </li>
            ))}
          </ol>
        )
        : <RankingTable rows={standings} own={own} />}
    </Panel>
  );
}

export function GameList(
  { games, onWatch }: Pick<Hall, "games"> & { onWatch?: (id: number) => void },
): JSX.Element {
  return (
    <Panel title="Games in progress">
      {games.length === 0 && <p class="aside">None just now.</p>}
      <ul class="rows">
        {games.map(({ id, names: [first, second], hits }) => (
          <li key={id}>
            <span>
              <bdi>{first}</bdi> <b>{hits.join("–")}</b> <bdi>{second}</bdi> <small>hits</small>
            </span>
            {onWatch && (
              <button
                type="button"
                aria-label={`Watch ${first} and ${second}`}
                onClick={() => onWatch(id)}
              >
                Watch
              </button>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

const STATUS_ORDER = ["free", "playing", "away"];

export function People(
  { people, button }: Pick<Hall, "people"> & {
    button: (person: Hall["people"][number]) => ComponentChildren;
  },
): JSX.Element {
  const sorted = people.toSorted((a, b) =>
    STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status)
  );
  return (
    <Panel title="Who is here">
      {people.length === 0 && <p class="aside">Nobody else yet.</p>}
      <ul class="rows">
        {sorted.map((person) => (
          <li key={person.name} class={person.status}>
            <span>
              <bdi>{person.name}</bdi>{" "}
              <small>{person.isProgram && "program, "}{person.status}</small>
            </span>
            {button(person)}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
