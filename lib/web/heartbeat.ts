/** How long an event stream may be idle before the server sends a heartbeat. */
export const HEARTBEAT_MS = 2000;

/** How long a page hears nothing before it takes the link for lost. Three beats are missed. */
export const SILENCE_MS = 3.5 * HEARTBEAT_MS;
