import { createTarDecoder } from "modern-tar";
import { readFile } from "./disk.ts";
import type { Take } from "./entry.ts";
import type { Budget } from "./limits.ts";
import type { Tree } from "./tree.ts";
import type { Workspace } from "./workspace.ts";

interface TarOptions {
  readonly isGzip: boolean;
  readonly workspace: Workspace;
  readonly budget: Budget;
}

/** A tar can only be read from start to end, so each file is put aside as it passes. */
export async function addTar(file: Deno.FsFile, tree: Tree, options: TarOptions): Promise<void> {
  const { workspace } = options;
  const bytes = bytesOf(file, options);
  for await (const { header, body } of bytes.pipeThrough(createTarDecoder({ strict: true }))) {
    const { name, size, type, mode = 0 } = header;
    if (type !== "file") {
      if (type === "directory") tree.add(name);
      await body.cancel();
      continue;
    }
    const path = workspace.newPath();
    const isExecutable = Boolean(mode & 0o111);
    tree.add(name, { size, isExecutable, read: (take) => readFile(path, name, take) });
    const read = async (take: Take) => {
      for await (const chunk of body) await take(chunk);
    };
    await workspace.save({ name, size, isExecutable, read }, path);
  }
}

function bytesOf(file: Deno.FsFile, { isGzip, workspace, budget }: TarOptions) {
  file.seekSync(0, Deno.SeekMode.Start);
  const stored = new ReadableStream<Uint8Array<ArrayBuffer>>({
    pull(controller) {
      // Small, since a chunk may swell a thousandfold.
      const buffer = new Uint8Array(16 * 1024);
      const count = file.readSync(buffer);
      if (count === null) controller.close();
      else controller.enqueue(buffer.subarray(0, count));
    },
  });
  const plain = isGzip ? stored.pipeThrough(new DecompressionStream("gzip")) : stored;
  // Counted here, so that headers and skipped entries cost as much as files.
  return plain.pipeThrough(
    new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        workspace.signal.throwIfAborted();
        budget.spend({ bytes: chunk.length });
        controller.enqueue(chunk);
      },
    }),
  );
}
