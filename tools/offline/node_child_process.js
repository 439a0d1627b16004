// node:child_process for Deno 1.41, which ignores `detached`. setsid makes the new group instead.
import childProcess from "node:child_process";
export * from "node:child_process";

export function spawn(program, args, options) {
  if (!options?.detached) return childProcess.spawn(program, args, options);
  // After a failed spawn `unref` throws, so the caller never gets to listen for the error.
  return childProcess.spawn("setsid", [program, ...args], options).on("error", () => {});
}

export default { ...childProcess, spawn };
