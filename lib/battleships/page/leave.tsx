import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { send } from "./send.ts";

/** Abandons a game, after asking. */
export function Leave({ cost = "" }: { cost?: string }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();

  function leave(): void {
    close();
    send({ type: "leave" });
  }

  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>Leave</button>
      <dialog ref={dialog} class="panel" aria-labelledby="leave-question">
        <h2 id="leave-question">Leave this game?</h2>
        <p>It ends for both players, and cannot be resumed. {cost}</p>
        <div class="controls">
          <button type="button" class="primary" onClick={close}>Keep playing</button>
          <button type="button" onClick={leave}>Leave the game</button>
        </div>
      </dialog>
    </>
  );
}
