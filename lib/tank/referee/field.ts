import { Failure } from "../../common/errors.ts";
import { listed } from "../../common/text.ts";
import type { Entrant } from "../../tournament/entrants.ts";

/** Two programs that need the same port are not at fault, so this stops the run with no forfeit. */
export function checkField(entrants: readonly Entrant[]): void {
  const ports = entrants.map(({ program }) =>
    program?.site.sandbox ? undefined : program?.launch.fixedCallback
  );
  const port = ports.find((port, n) => port !== undefined && ports.indexOf(port) !== n);
  if (port === undefined) return;
  const names = entrants.filter((_, n) => ports[n] === port).map(({ name }) => name);
  throw new Failure(
    `${
      listed(names, 5)
    } each listen on port ${port}, so they cannot share a game on one machine. ` +
      "Give each its own with {port} and {callback} in its command.",
    "private-ports",
  );
}
