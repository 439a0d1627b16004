import { InputError } from "../../common/errors.ts";
import { withCommas } from "../../common/text.ts";
import { MEGABYTE } from "../../common/text_file.ts";

export interface Limit {
  readonly bytes: number;
  /** Files and folders. */
  readonly entries: number;
}

/** All that comes out of archives for one student. */
export const ARCHIVE_LIMIT: Limit = { bytes: 256 * MEGABYTE, entries: 20_000 };
/** All that is copied from plain folders for one student. */
export const FOLDER_LIMIT: Limit = { bytes: 2048 * MEGABYTE, entries: 100_000 };
/** What is listed or put aside to open one student's archives, even if it is then dropped. */
export const OPENING_LIMIT: Limit = { bytes: 2048 * MEGABYTE, entries: 200_000 };
/** One student's `node_modules`. What does not fit is left out. */
export const PACKAGES_LIMIT: Limit = { bytes: 256 * MEGABYTE, entries: 100_000 };
/** A whole download. The bytes count only what must be unpacked before it can be listed. */
export const DOWNLOAD_LIMIT: Limit = { bytes: 16_384 * MEGABYTE, entries: 200_000 };
/** Archives inside one another, in one submission. */
export const MAX_ARCHIVE_DEPTH = 4;
/** Folders inside one another, in one submission. */
export const MAX_FOLDER_DEPTH = 40;

/** Something that was handed in cannot be unpacked. It need not stop anyone else. */
export class Refusal extends InputError {}

/** Counts what is really unpacked, since an archive may lie about its sizes. */
export class Budget {
  #bytes = 0;
  #entries = 0;

  constructor(private readonly limit: Limit) {}

  /** Refuses early what is already known not to fit. */
  expect({ bytes = 0, entries = 0 }: Partial<Limit>): void {
    if (this.#bytes + bytes > this.limit.bytes) {
      const megabytes = withCommas(this.limit.bytes / MEGABYTE);
      throw new Refusal(`It is larger than the limit of ${megabytes} MB when unpacked.`);
    }
    if (this.#entries + entries > this.limit.entries) {
      const most = withCommas(this.limit.entries);
      throw new Refusal(`It holds more than the limit of ${most} files and folders.`);
    }
  }

  spend(amount: Partial<Limit>): void {
    this.expect(amount);
    this.#bytes += amount.bytes ?? 0;
    this.#entries += amount.entries ?? 0;
  }
}
