// node:child_process for Deno 1.41, which ignores `detached`. setsid makes the new group instead.
import childProcess from "node:child_process";
export * from "node:child_process";

export function spawn(program, args, options) {
  return options?.detached
    ? childProcess.spawn("setsid", [program, ...args], options)
    : childProcess.spawn(program, args, options);
}

export default { ...childProcess, spawn };
