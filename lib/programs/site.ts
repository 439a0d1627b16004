import { localMachine } from "./local_machine.ts";
import type { Machine } from "./machine.ts";
import { type Confinement, openSandbox } from "./sandbox/sandbox.ts";

/** Where a program is to run, as plain data. */
export interface Site {
  /** Undefined: on this machine, with the user's rights. */
  readonly sandbox?: Confinement;
}

export function openMachine({ sandbox }: Site): Promise<Machine> {
  return sandbox ? openSandbox(sandbox) : Promise.resolve(localMachine());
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
