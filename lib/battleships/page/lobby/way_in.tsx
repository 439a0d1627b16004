import type { JSX } from "preact";
import { Panel } from "./parts.tsx";
import type { HostState } from "./state.ts";

/** The latest to come in are named, so that they can see that it worked. */
const NAMES_WELCOMED = 40;

/** What the projector shows while there is no game to show. */
export function Welcome({ state }: { state: HostState }): JSX.Element {
  const here = state.hall.people.filter(({ status }) => status !== "away");
  return (
    <div class="welcome">
      <WayIn state={state} />
      <Panel title={here.length === 0 ? "Nobody is here yet" : `${here.length} here`}>
        <ul class="names">
          {here.slice(-NAMES_WELCOMED).map(({ name }) => (
            <li key={name}>
              <bdi>{name}</bdi>
            </li>
          ))}
        </ul>
        <p class="aside">Any program can play the AI on port {state.port}.</p>
      </Panel>
    </div>
  );
}

export function WayIn({ state: { url, qr, isDoorOpen } }: { state: HostState }): JSX.Element {
  const secretAt = url.lastIndexOf("/", url.length - 2) + 1;
  return (
    <section class="panel way-in" aria-label="The way in">
      <h2>{isDoorOpen ? "Scan to play" : "The door is closed"}</h2>
      {isDoorOpen && <QrCode rows={qr} />}
      {isDoorOpen && (
        <p class="address">
          {url.slice(0, secretAt)}
          <span>{url.slice(secretAt)}</span>
        </p>
      )}
    </section>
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
      <rect width="100%" height="100%" />
      <path d={squares.join("")} />
    </svg>
  );
}
