import { useEffect, useState } from "preact/hooks";
import { SIGN_OF_LIFE_MS, SILENCE_MS } from "../heartbeat.ts";
import { whileWanted } from "./tabs.ts";

const LOST = "The connection is lost. Trying again…";
const CROWDED_OUT = "This page is paused, as too many like it are open. Click it to carry on.";
const UNREACHABLE = "There is no connection just now, so that was not sent.";

interface Listener<State> {
  onState(state: State): void;
  onLost(): void;
  onClosed(reason: string): void;
}

/** The latest state from the server, and a sentence when it cannot be reached. */
export function useConnection<State>(): { state: State | undefined; trouble: string | undefined } {
  const [state, setState] = useState<State>();
  const [trouble, setTrouble] = useState<string>();
  useEffect(() => {
    const viewer = `?viewer=${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
    const stop: () => void = whileWanted(() =>
      listen<State>(viewer, {
        onState(state) {
          setState(state);
          setTrouble(undefined);
        },
        onLost: () => setTrouble(LOST),
        onClosed(reason) {
          stop();
          setTrouble(`This page is no longer live. ${reason || "You can close it."}`);
        },
      }), () => setTrouble(CROWDED_OUT));
    return stop;
  }, []);
  return { state, trouble };
}

/** Keeps a stream of events open. Gives the function that closes it. */
function listen<State>(viewer: string, { onState, onLost, onClosed }: Listener<State>): () => void {
  let source: EventSource;
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  let signedAt = performance.now();

  // An EventSource reconnects by itself after an error, but would wait for ever on a dead link.
  function expectMore(): void {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      onLost();
      source.close();
      connect();
    }, SILENCE_MS);
  }

  // Signs of life answer events rather than a timer, which a browser slows in a hidden tab.
  function onHeard(): void {
    expectMore();
    if (performance.now() - signedAt < SIGN_OF_LIFE_MS) return;
    signedAt = performance.now();
    request(`alive${viewer}`).catch(() => {});
  }

  function connect(): void {
    source = new EventSource(`events${viewer}`);
    // Each new stream opens with the whole state.
    source.addEventListener("state", ({ data }) => {
      onState(JSON.parse(data));
      onHeard();
    });
    source.addEventListener("heartbeat", onHeard);
    source.addEventListener("closed", ({ data }) => onClosed(JSON.parse(data)));
    source.addEventListener("error", onLost);
    expectMore();
  }

  connect();
  return () => {
    clearTimeout(watchdog);
    source.close();
  };
}

function request(path: string, body?: string): Promise<Response> {
  return fetch(path, { method: "POST", body, signal: AbortSignal.timeout(SILENCE_MS) });
}

/** Gives the server's reason if it refuses the message, and otherwise nothing. */
export async function post(message: object): Promise<string> {
  try {
    const response = await request("messages", JSON.stringify(message));
    // A proxy answers with an error page of its own while the server is down.
    return response.status >= 500 ? UNREACHABLE : await response.text();
  } catch {
    return UNREACHABLE;
  }
}
