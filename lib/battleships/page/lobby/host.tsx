import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Masthead } from "../../../web/page/masthead.tsx";
import { GameList, Panel, People, RankingTable, RoundPanel, useAct } from "./parts.tsx";
import type { HostState } from "./state.ts";

const ROUND_MINUTES = [1, 5, 10, 15, 20, 30, 45, 60];

/** For a projector. */
export function HostPage({ state }: { state: HostState }): JSX.Element {
  const { url, qr, port, isDoorOpen, hall, now } = state;
  const [act, refusal] = useAct();
  const [minutes, setMinutes] = useState(10);
  const remove = (name: string): unknown =>
    confirm(`Remove ${name} from the lobby?`) && act({ type: "remove", name });
  return (
    <div class="lobby host">
      <Masthead title="Battleships">
        {hall.round?.isOver === false
          ? <button type="button" onClick={() => act({ type: "end-round" })}>End the round</button>
          : (
            <>
              <select
                aria-label="The round's length"
                value={minutes}
                onChange={(event) => setMinutes(Number(event.currentTarget.value))}
              >
                {ROUND_MINUTES.map((count) => <option key={count} value={count}>{count} min
                </option>)}
              </select>
              <button type="button" class="primary" onClick={() => act({ type: "round", minutes })}>
                Start a round
              </button>
            </>
          )}
        <button type="button" onClick={() => act({ type: "door", isOpen: !isDoorOpen })}>
          {isDoorOpen ? "Close the door" : "Open the door"}
        </button>
      </Masthead>
      <main>
        <p role="status">{refusal}</p>
        <div class="columns">
          <Panel title={isDoorOpen ? "Scan to play" : "The door is closed"}>
            {isDoorOpen && <QrCode rows={qr} />}
            {isDoorOpen && <p class="address">{url}</p>}
            <p class="aside">Any program can play the AI on port {port}.</p>
          </Panel>
          <div class="stack">
            {hall.round && <RoundPanel round={hall.round} now={now} />}
            <Panel title="Leaderboard">
              <RankingTable rows={hall.leaderboard} />
            </Panel>
          </div>
          <div class="stack">
            <GameList games={hall.games} />
            <People
              people={hall.people}
              button={({ name }) => (
                <button
                  type="button"
                  class="quiet"
                  aria-label={`Remove ${name}`}
                  onClick={() => remove(name)}
                >
                  Remove
                </button>
              )}
            />
          </div>
        </div>
      </main>
    </div>
  );
}

function QrCode({ rows }: { rows: readonly string[] }): JSX.Element {
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => square === "1" ? `M${x} ${y}h1v1h-1z` : "")
  );
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${rows.length} ${rows.length}`}
      role="img"
      aria-label="The address as a QR code"
    >
      <path d={squares.join("")} />
    </svg>
  );
}
