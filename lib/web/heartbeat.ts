// A link can die without either end being told, so each end keeps showing that it is there.

/** How long an event stream may be idle before the server sends a heartbeat. */
export const HEARTBEAT_MS = 2000;

/** How long a page hears nothing before it takes the link for lost. Three beats are missed. */
export const SILENCE_MS = 3.5 * HEARTBEAT_MS;

/** A page answers what it hears with a sign of life, at most this often. */
export const SIGN_OF_LIFE_MS = 1.75 * HEARTBEAT_MS;

/** How long the server hears no sign of life before it takes the page for gone. */
export const NO_SIGN_MS = 5 * HEARTBEAT_MS;
