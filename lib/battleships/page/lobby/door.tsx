import type { JSX, TargetedSubmitEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ignoringErrors } from "../../../common/errors.ts";
import { post } from "../../../web/page/connection.ts";
import { Masthead } from "../../../web/page/masthead.tsx";
import { useStored } from "../stored.ts";
import { MAX_NAME_LENGTH } from "./choices.ts";
import type { DoorState } from "./state.ts";

/** A request for a name back, which waits for the host. */
interface Claim {
  readonly secret: string;
  readonly code: string;
}

/**
 * Gives, or first sets, the secret with which this browser came in, so that the QR code leads back
 * to its game. One that the host has yet to grant is kept apart, since they may refuse.
 */
function remembered(kind: "" | "claim", secret?: string): string | undefined {
  return ignoringErrors(() => {
    if (secret !== undefined) localStorage.setItem(location.pathname + kind, secret);
    return localStorage.getItem(location.pathname + kind) || undefined;
  });
}

function enterWith(secret: string): void {
  remembered("", secret);
  remembered("claim", "");
  location.replace(`../${secret}/`);
}

/** Goes to the page that has this secret. Gives false if there is none. */
async function goToPage(secret: string | undefined): Promise<boolean> {
  if (!secret) return false;
  const { ok } = await fetch(`../${secret}/`).catch(() => ({ ok: false }));
  if (ok) enterWith(secret);
  return ok;
}

function randomDigits(count: number, base: number): string {
  const numbers = crypto.getRandomValues(new Uint32Array(count));
  return Array.from(numbers, (number) => (number % base).toString(base)).join("");
}

export function DoorPage({ state }: { state: DoorState }): JSX.Element {
  const [refusal, setRefusal] = useState("");
  const [claim, setClaim] = useStored<Claim | null>("claim", null);
  const isClaimListed = claim !== null && state.codes.includes(claim.code);
  const wasClaimListed = useRef(claim !== null);
  useEffect(() => {
    if (location.hash === "#new") return;
    goToPage(remembered("claim")).then((hasGone) => hasGone || goToPage(remembered("")));
  }, []);
  useEffect(() => {
    wasClaimListed.current ||= isClaimListed;
    if (!claim || isClaimListed) return;
    const isAnswered = wasClaimListed.current;
    goToPage(claim.secret).then((isGranted) => {
      if (isGranted || !isAnswered) return;
      setClaim(null);
      setRefusal("The host did not give you that name.");
    });
  }, [claim, state]);

  async function send(event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const name = new FormData(event.currentTarget).get("name");
    const type = (event.submitter as HTMLButtonElement | null)?.value ?? "enter";
    const [secret, code] = [randomDigits(32, 16), randomDigits(4, 10)];
    const reason = await post({ type, name, secret, code });
    setRefusal(reason);
    if (reason) return;
    if (type === "enter") return enterWith(secret);
    remembered("claim", secret);
    wasClaimListed.current = false;
    setClaim({ secret, code });
  }

  const { isDoorOpen } = state;
  return (
    <div class="lobby door">
      <Masthead title="Battleships" />
      <main>
        <form class="panel" onSubmit={send}>
          <label for="name">Your name</label>
          <input
            id="name"
            name="name"
            maxLength={MAX_NAME_LENGTH}
            autocomplete="off"
            autofocus
            required
          />
          <button type="submit" value="enter" class="primary wide" disabled={!isDoorOpen}>
            Enter
          </button>
          <p role="status">
            {claim
              ? (
                <>
                  Tell the host this code: <b class="big">{claim.code}</b>{" "}
                  You go in as soon as they agree.
                </>
              )
              : refusal || (isDoorOpen ? "" : "The host has closed the door.")}
          </p>
          <p class="aside">Did you come in before, in another browser?</p>
          <button type="submit" value="claim" disabled={claim !== null}>
            Ask for my name back
          </button>
        </form>
      </main>
    </div>
  );
}
