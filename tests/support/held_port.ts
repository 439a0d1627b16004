import { eventually } from "./tools.ts";

const dial = (port: number) => Deno.connect({ hostname: "127.0.0.1", port });

const refuses = (port: number) => dial(port).then((connection) => connection.close(), () => true);

/**
 * A port on 127.0.0.1 that refuses connections until a server is told to listen on it. An open
 * connection holds it meanwhile, so the system gives it to nobody who asks for a free port.
 */
export async function holdPort() {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = listener.addr;
  const ends = await Promise.all([listener.accept(), dial(port)]);
  listener.close();
  // A child that another test is starting has a copy of the listener for a moment.
  await eventually(() => refuses(port), () => `port ${port} to refuse connections`);
  return {
    port,
    address: `127.0.0.1:${port}`,
    [Symbol.dispose]: () => ends.forEach((end) => end.close()),
  };
}
