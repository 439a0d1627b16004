/** A 32-bit hash of a JSON value, whatever the order of its keys. It is no defence against forgery. */
export function fingerprintOf(value: unknown): number {
  if (typeof value !== "object" || value === null) return hashOf(String(value), 0x811c9dc5);
  let sum = 0;
  for (const [key, field] of Object.entries(value)) {
    sum = (sum + hashOf(key, fingerprintOf(field))) >>> 0;
  }
  return sum;
}

function hashOf(text: string, seed: number): number {
  let hash = seed;
  for (let n = 0; n < text.length; n++) {
    hash = Math.imul(hash ^ text.charCodeAt(n), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}
