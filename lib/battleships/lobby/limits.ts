// docs/limits.md lists these.
export const MAX_VISITORS = 1000;
export const MAX_PROGRAM_PORTS = 200;
/** Requests for a name back that wait for the host. */
export const MAX_CLAIMS = 20;
/** Messages from each page. */
export const PAGE_RATE = { burst: 60, perSecond: 20 };
/** Tries at the door from each address. */
export const DOOR_RATE = { burst: 300, perSecond: 10 };
/** New games, challenges and ports change everyone's page. A visitor and their program each get this. */
export const GAME_RATE = { burst: 20, perSecond: 4 };
