import { useEffect, useState } from "preact/hooks";

const LOST = "The connection is lost, and the program may have ended. Trying again…";

/** The latest state from the program, and a sentence when it cannot be reached. */
export function useConnection<State>(): { state: State | undefined; trouble: string | undefined } {
  const [state, setState] = useState<State>();
  const [trouble, setTrouble] = useState<string>();
  useEffect(() => {
    // An EventSource reconnects by itself, and each new stream opens with the whole state.
    const source = new EventSource("events");
    source.addEventListener("state", ({ data }) => {
      setState(JSON.parse(data));
      setTrouble(undefined);
    });
    source.addEventListener("closed", ({ data }) => {
      source.close();
      setTrouble(`The program has ended. ${JSON.parse(data) || "You can close this page."}`);
    });
    source.addEventListener("error", () => setTrouble(LOST));
    return () => source.close();
  }, []);
  return { state, trouble };
}

/** Gives the program's reason if it refuses the message, and otherwise nothing. */
export async function post(message: object): Promise<string> {
  try {
    const response = await fetch("messages", { method: "POST", body: JSON.stringify(message) });
    return await response.text();
  } catch {
    return "The program cannot be reached.";
  }
}
