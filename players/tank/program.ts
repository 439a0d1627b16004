import { basename, resolve } from "node:path";
import { Failure } from "../../lib/common/errors.ts";
import type { HostOptions } from "../../lib/tank/engine/host.ts";
import type { TankServerOptions } from "../../lib/tank/engine/server.ts";
import { SeatedPrograms } from "../../lib/tank/referee/seated_programs.ts";
import { tidyName } from "../../lib/tank/rules/names.ts";
import { SERVER_PORT } from "../../lib/tank/rules/wire.ts";
import { nameFor } from "../../lib/tournament/applicants.ts";
import { prepareProgram, STARTUP_MS, withOutput } from "../program.ts";

interface Options extends Pick<TankServerOptions, "onNonCommand"> {
  /** The folder to build in. */
  readonly scratch: string;
  readonly signal: AbortSignal;
}

/** Builds someone's own program, and gives the way to start it afresh for each game. */
export async function openTankProgram(
  text: string,
  { scratch, signal, onNonCommand }: Options,
): Promise<NonNullable<HostOptions["seatProgram"]>> {
  const settings = { startupMs: STARTUP_MS, onNonCommand };
  const how = { ...settings, usualPort: SERVER_PORT, roles: ["client"] as const, signal };
  const program = await prepareProgram(text, scratch, how);
  const command = /^exec:(.*)$/is.exec(text)?.[1];
  const name = tidyName(command === undefined ? basename(resolve(text)) : nameFor(command));
  return async (game) => {
    const programs = new SeatedPrograms(game, settings, signal);
    try {
      const absence = await programs.seat(program, 0, name);
      if (absence) throw new Failure(withOutput(absence.reason, absence.output ?? []));
    } catch (error) {
      await programs.close();
      throw error;
    }
    return {
      participant: programs.clients[0]!,
      signal: programs.signal,
      close: () => programs.crashes().finally(() => programs.close()),
    };
  };
}
