// docs/limits.md lists these.
export const MAX_VISITORS = 1000;
export const MAX_PROGRAM_PORTS = 200;
/** For each page, and at the door for each address: the messages in a burst, and then a second. */
export const PAGE_RATE = { burst: 60, perSecond: 20 };
export const DOOR_RATE = { burst: 300, perSecond: 10 };
/** The same, for a visitor's new games, challenges and ports, which others must hear of. */
export const GAME_RATE = { burst: 20, perSecond: 4 };
