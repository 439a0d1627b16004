// docs/limits.md lists these.
export const MAX_VISITORS = 1000;
export const MAX_PROGRAM_PORTS = 200;
/** Messages from each page. */
export const PAGE_RATE = { burst: 60, perSecond: 20 };
/** Tries at the door from each address. */
export const DOOR_RATE = { burst: 300, perSecond: 10 };
/** A visitor's new games, challenges and ports, each of which changes everyone's page. */
export const GAME_RATE = { burst: 20, perSecond: 4 };
