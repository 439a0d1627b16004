import type { JSX, TargetedSubmitEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ignoringErrors } from "../../../common/errors.ts";
import { post } from "../../../web/page/connection.ts";
import { Masthead } from "../../../web/page/masthead.tsx";
import { MAX_NAME_LENGTH } from "./choices.ts";
import type { DoorState } from "./state.ts";

const pageOf = (secret: string): string => `../${secret}/`;

/** The secret with which this browser came in before, so that the QR code leads back to its game. */
function remembered(secret?: string): string | undefined {
  return ignoringErrors(() => {
    if (secret) localStorage.setItem(location.pathname, secret);
    return localStorage.getItem(location.pathname) ?? undefined;
  });
}

export function DoorPage({ state }: { state: DoorState }): JSX.Element {
  const [refusal, setRefusal] = useState("");
  useEffect(() => {
    const secret = remembered();
    if (!secret || location.hash === "#new") return;
    fetch(pageOf(secret)).then(({ ok }) => ok && location.replace(pageOf(secret)), () => {});
  }, []);

  async function enter(event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const name = new FormData(event.currentTarget).get("name");
    const secret = Array.from(
      crypto.getRandomValues(new Uint8Array(16)),
      (byte) => byte.toString(16).padStart(2, "0"),
    ).join("");
    const reason = await post({ type: "enter", name, secret });
    if (reason) return setRefusal(reason);
    remembered(secret);
    location.replace(pageOf(secret));
  }

  return (
    <div class="lobby door">
      <Masthead title="Battleships" />
      <main>
        <form class="panel" onSubmit={enter}>
          <label for="name">Your name</label>
          <input
            id="name"
            name="name"
            maxLength={MAX_NAME_LENGTH}
            autocomplete="off"
            autofocus
            required
          />
          <button type="submit" class="primary wide" disabled={!state.isDoorOpen}>Enter</button>
          <p role="status">{state.isDoorOpen ? refusal : "The host has closed the door."}</p>
        </form>
      </main>
    </div>
  );
}
