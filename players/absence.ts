const CHECK_MS = 1000;
/** A reload takes less than this many checks, and is not worth a word. */
const CHECKS_UNTIL_GONE = 3;

export interface AbsenceWatch {
  /** Settles when the page is first opened. */
  readonly arrival: Promise<void>;
  readonly isHere: () => boolean;
  /** Whether anything is waiting for this person. Only that time counts towards the limit. */
  readonly isAwaited: () => boolean;
  readonly limitSeconds: number;
  readonly onGone?: () => void;
  readonly onBack?: () => void;
  readonly onLimit: () => void;
}

/** Follows a person's page, from when it is first opened. Gives the function that stops this. */
export function watchAbsence(watch: AbsenceWatch): () => void {
  let timer: ReturnType<typeof setInterval> | undefined;
  let isStopped = false;
  let checksAway = 0;
  let checksAwaited = 0;
  // Checks are counted, and not the clock, so that the time a laptop sleeps costs nothing.
  function check(): void {
    if (watch.isHere()) {
      if (checksAway >= CHECKS_UNTIL_GONE) watch.onBack?.();
      checksAway = checksAwaited = 0;
    } else {
      if (++checksAway === CHECKS_UNTIL_GONE) watch.onGone?.();
      checksAwaited = watch.isAwaited() ? checksAwaited + 1 : 0;
      if (checksAwaited * CHECK_MS === watch.limitSeconds * 1000) watch.onLimit();
    }
  }
  watch.arrival.then(() => {
    if (!isStopped) timer = setInterval(check, CHECK_MS);
  });
  return () => {
    isStopped = true;
    clearInterval(timer);
  };
}
