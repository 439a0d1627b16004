import { localMachine } from "./local_machine.ts";
import type { Machine } from "./machine.ts";
import { openUnconfined, type Precautions } from "./sandbox/unconfined.ts";
import { type Confinement, openSandbox } from "./sandbox/sandbox.ts";

/** Where a program is to run, as plain data. */
export interface Site {
  /** Undefined: on this machine itself. */
  readonly sandbox?: Confinement;
  /** For a submission that has no sandbox. */
  readonly precautions?: Precautions;
}

export function openMachine({ sandbox, precautions }: Site): Promise<Machine> {
  if (sandbox) return openSandbox(sandbox);
  return precautions ? openUnconfined(precautions) : Promise.resolve(localMachine());
}

export async function withMachine<T>(
  site: Site,
  work: (machine: Machine) => Promise<T>,
): Promise<T> {
  const machine = await openMachine(site);
  try {
    return await work(machine);
  } finally {
    await machine.close();
  }
}
