/** Forwards to a port on loopback, and can lose every byte without closing a connection. */
export class SilentProxy implements Disposable {
  readonly #listener;
  /** The connections that still carry bytes. One that has been cut never does again. */
  readonly #working = new Set<Deno.Conn>();
  #isCut = false;

  constructor(target: number, readonly hosts = { near: "127.0.0.1", far: "127.0.0.1" }) {
    this.#listener = Deno.listen({ hostname: hosts.near, port: 0 });
    this.#accept(target);
  }

  get port() {
    return this.#listener.addr.port;
  }

  cut() {
    this.#isCut = true;
    this.#working.clear();
  }

  mend() {
    this.#isCut = false;
  }

  [Symbol.dispose]() {
    this.#listener.close();
  }

  async #accept(port: number) {
    for await (const near of this.#listener) {
      if (!this.#isCut) this.#working.add(near);
      this.#forward(near, port).catch(() => {});
    }
  }

  async #forward(near: Deno.Conn, port: number) {
    const far = await Deno.connect({ hostname: this.hosts.far, port });
    const link = () =>
      new TransformStream<Uint8Array, Uint8Array>({
        transform: (bytes, output) => {
          if (this.#working.has(near)) output.enqueue(bytes);
        },
      });
    await Promise.all([
      near.readable.pipeThrough(link()).pipeTo(far.writable),
      far.readable.pipeThrough(link()).pipeTo(near.writable),
    ]);
  }
}
