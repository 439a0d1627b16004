/** A browser has six connections to a server for all its tabs, and messages need some too. */
const TABS_WITH_STREAMS = 3;

/**
 * Calls `open` whenever this tab should have a stream, and what that gives when it should not. A
 * hidden tab keeps its stream while it is among the last few shown, so that it sees how a game
 * ends. A phone's does not, since its owner has put it away. Gives the function that stops this.
 */
export function whileWanted(open: () => () => void): () => void {
  const tabs = new BroadcastChannel("tabs");
  const name = Math.random();
  const shownSince = new Set<number>();
  const kept = matchMedia("(pointer: coarse)").matches ? 0 : TABS_WITH_STREAMS;
  let close: (() => void) | undefined;

  function closeIfUnwanted(): void {
    if (!document.hidden || shownSince.size < kept) return;
    close?.();
    close = undefined;
  }

  function announce(): void {
    shownSince.clear();
    tabs.postMessage(name);
    close ??= open();
  }

  const onVisibility = (): void => document.hidden ? closeIfUnwanted() : announce();
  document.addEventListener("visibilitychange", onVisibility);
  tabs.onmessage = ({ data }) => {
    shownSince.add(data);
    closeIfUnwanted();
  };
  announce();
  return () => {
    document.removeEventListener("visibilitychange", onVisibility);
    tabs.close();
    close?.();
  };
}
