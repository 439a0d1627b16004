import { createHash, randomBytes } from "node:crypto";

/** The first part of a page's path. Only the page's users are told it. */
export function newSecret(bytes = 16): string {
  return randomBytes(bytes).toString("hex");
}

/** Pages are looked up by this, so that timing does not show how much of a guess is right. */
export function keyOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
