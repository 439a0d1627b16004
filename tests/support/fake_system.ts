// Stand-ins for what the operating system says, for the length of one piece of work.
import { LOCAL_NETWORK, QueuedListener } from "../../lib/net/network.ts";

/** Replaces some properties of an object while `work` runs. */
export async function withReplaced<T>(
  target: object,
  changes: object,
  work: () => T | Promise<T>,
): Promise<T> {
  const before = Object.keys(changes).map((key) =>
    [key, Object.getOwnPropertyDescriptor(target, key)] as const
  );
  for (const [key, value] of Object.entries(changes)) {
    Object.defineProperty(target, key, { value, configurable: true, writable: true });
  }
  try {
    return await work();
  } finally {
    for (const [key, descriptor] of before) {
      if (descriptor) Object.defineProperty(target, key, descriptor);
      else Reflect.deleteProperty(target, key);
    }
  }
}

/** While `work` runs, these are the only files and links that can be read, by path. */
export function withFiles<T>(
  files: Record<string, string | Uint8Array>,
  work: () => T | Promise<T>,
) {
  function read(path: string) {
    if (path in files) return files[path]!;
    throw new Deno.errors.NotFound(path);
  }
  function readDirSync(folder: string) {
    const inside = Object.keys(files).filter((path) => path.startsWith(`${folder}/`));
    const names = new Set(inside.map((path) => path.slice(folder.length + 1).split("/")[0]));
    return [...names].map((name) => ({ name }));
  }
  function openSync(path: string) {
    let rest = read(path) as Uint8Array;
    return {
      seekSync: (offset: number) => rest = rest.subarray(offset),
      readSync: (buffer: Uint8Array) => buffer.set(rest.subarray(0, buffer.length)),
      close() {},
    };
  }
  return withReplaced(
    Deno,
    { readTextFileSync: read, readLinkSync: read, readDirSync, openSync },
    work,
  );
}

/** The text of /proc/net/tcp, for sockets given as port, state and inode. */
export function tcpTable(...sockets: [number, string, number][]) {
  const rows = sockets.map(([port, state, inode], n) =>
    `  ${n}: 0100007F:${
      port.toString(16).padStart(4, "0")
    } 0100007F:D431 ${state} 0:0 0:0 0 0 0 ${inode} 1\n`
  );
  return `  sl  local_address rem_address   st\n${rows.join("")}`;
}

/** While `work` runs, the ports opened for programs are in memory, and `onListen` gets each. */
export function withPortsInMemory<T>(
  onListen: (listener: QueuedListener) => void,
  work: () => Promise<T>,
) {
  function listen(port: number) {
    const listener = new QueuedListener(port || 40_000, () => {});
    setTimeout(() => onListen(listener));
    return Promise.resolve(listener);
  }
  return withReplaced(LOCAL_NETWORK, { listen }, work);
}
