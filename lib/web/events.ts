// The bytes of server-sent events.

const ENCODER = new TextEncoder();
const sharedParts = new WeakMap<object, Uint8Array>();

export function encodeEvent(name: string, data: unknown): Uint8Array {
  return ENCODER.encode(`${openingOf(name)}${JSON.stringify(data)}\n\n`);
}

/** Encodes a large field once, for the many states that will have it. It must never change. */
export function shared<Part extends object>(part: Part): Part {
  sharedParts.set(part, ENCODER.encode(JSON.stringify(part)));
  return part;
}

/** In pieces, so that the bytes of a {@link shared} field are not copied for each page. */
export function encodeState(state: object): Uint8Array[] {
  const [field, part] = Object.entries(state).find(([, value]) => sharedParts.has(value)) ?? [];
  if (field === undefined) return [encodeEvent("state", state)];
  const { [field]: _, ...rest } = state as Record<string, unknown>;
  const before = JSON.stringify({ ...rest, [field]: 0 }).slice(0, -"0}".length);
  return [
    ENCODER.encode(openingOf("state") + before),
    sharedParts.get(part)!,
    ENCODER.encode("}\n\n"),
  ];
}

function openingOf(name: string): string {
  return `retry: 500\nevent: ${name}\ndata: `;
}
