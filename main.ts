import config from "./deno.json" with { type: "json" };

// Answered before the rest of the program loads, so that it is as quick as the runtime itself.
if (Deno.args.length === 1 && Deno.args[0] === "--version") {
  console.log(config.version);
} else if (Deno.args[0] === "sandbox-agent") {
  // How the binary starts itself inside a sandbox.
  await (await import("./lib/programs/sandbox/agent.ts")).runAgent(Deno.args[1]!);
} else {
  const { main } = await import("./lib/cli/main.ts");
  // An explicit exit, since a pending read of standard input would keep the process alive.
  Deno.exit(await main(Deno.args, config.version));
}
