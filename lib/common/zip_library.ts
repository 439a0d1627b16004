// The build without WebAssembly or worker files, so that it can be bundled.
import {
  configure,
  type Entry,
  Reader,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";

configure({ useWebWorkers: false });

export async function writeZip(files: Record<string, string | Uint8Array>): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter());
  for (const [path, content] of Object.entries(files)) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    await zip.add(path, new Uint8ArrayReader(bytes));
  }
  return await zip.close();
}

export function readZip(file: Deno.FsFile, onLeft?: (count: number) => void): AsyncIterable<Entry> {
  const options = { strictness: "tolerant", checkCrc32: true } as const;
  return new ZipReader(new DiskReader(file), options).getEntriesGenerator({
    onprogress: (done, total) => void onLeft?.(total - done),
  });
}

class DiskReader extends Reader<Deno.FsFile> {
  constructor(private readonly file: Deno.FsFile) {
    super(file);
    this.size = file.statSync().size;
  }

  override readUint8Array(start: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - start)));
    // Nothing is awaited, so that two reads cannot move each other's position.
    this.file.seekSync(start, Deno.SeekMode.Start);
    let filled = 0;
    while (filled < bytes.length) {
      const count = this.file.readSync(bytes.subarray(filled));
      if (count === null) break;
      filled += count;
    }
    return Promise.resolve(bytes.subarray(0, filled));
  }
}
