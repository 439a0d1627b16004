/**
 * A browser has six connections to a server for all its tabs, and messages need one. So a tab gives
 * up its stream once this many others have been used since it was. A hidden one keeps it for a
 * while, to see how a game ends, but not on a phone, whose owner has put it away.
 */
const OTHERS_ALLOWED = { shown: 5, hidden: 3, putAway: 0 };

/**
 * Calls `open` whenever this tab should have a stream, and what that gives when it should not.
 * `onCrowdedOut` is called if the tab is on show even so. Gives the function that stops all this.
 */
export function whileWanted(open: () => () => void, onCrowdedOut: () => void): () => void {
  const tabs = new BroadcastChannel("tabs");
  const name = Math.random();
  const usedSince = new Set<number>();
  const whenHidden = matchMedia("(pointer: coarse)").matches ? "putAway" : "hidden";
  let close: (() => void) | undefined;

  function closeIfUnwanted(): void {
    if (usedSince.size < OTHERS_ALLOWED[document.hidden ? whenHidden : "shown"]) return;
    close?.();
    close = undefined;
    if (!document.hidden) onCrowdedOut();
  }

  function use(): void {
    usedSince.clear();
    tabs.postMessage(name);
    close ??= open();
  }

  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("visibilitychange", () => document.hidden ? closeIfUnwanted() : use(), {
    signal,
    capture: true,
  });
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, use, { signal });
  tabs.onmessage = ({ data }) => {
    usedSince.add(data);
    closeIfUnwanted();
  };
  use();
  return () => {
    listening.abort();
    tabs.close();
    close?.();
  };
}
