import { useEffect, useState } from "preact/hooks";
import { SILENCE_MS } from "../heartbeat.ts";

const LOST = "The connection is lost, and the program may have ended. Trying again…";

/** The latest state from the program, and a sentence when it cannot be reached. */
export function useConnection<State>(): { state: State | undefined; trouble: string | undefined } {
  const [state, setState] = useState<State>();
  const [trouble, setTrouble] = useState<string>();
  useEffect(() => {
    let source: EventSource;
    let watchdog: ReturnType<typeof setTimeout> | undefined;

    // An EventSource reconnects by itself after an error, but would wait for ever on a dead link.
    function expectMore(): void {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => {
        setTrouble(LOST);
        source.close();
        connect();
      }, SILENCE_MS);
    }

    function disconnect(): void {
      clearTimeout(watchdog);
      source.close();
    }

    function connect(): void {
      source = new EventSource("events");
      // Each new stream opens with the whole state.
      source.addEventListener("state", ({ data }) => {
        setState(JSON.parse(data));
        setTrouble(undefined);
        expectMore();
      });
      source.addEventListener("heartbeat", expectMore);
      source.addEventListener("closed", ({ data }) => {
        disconnect();
        setTrouble(`The program has ended. ${JSON.parse(data) || "You can close this page."}`);
      });
      source.addEventListener("error", () => setTrouble(LOST));
      expectMore();
    }

    connect();
    return disconnect;
  }, []);
  return { state, trouble };
}

/** Gives the program's reason if it refuses the message, and otherwise nothing. */
export async function post(message: object): Promise<string> {
  try {
    const response = await fetch("messages", {
      method: "POST",
      body: JSON.stringify(message),
      signal: AbortSignal.timeout(SILENCE_MS),
    });
    return await response.text();
  } catch {
    return "The program cannot be reached.";
  }
}
