import { fileURLToPath } from "node:url";

const folder = Deno.makeTempDirSync({ prefix: "battleships-test-" });
addEventListener("unload", () => Deno.removeSync(folder, { recursive: true }));

/** A path in a fresh folder outside the checkout. */
export function scratchPath(name: string) {
  return `${Deno.makeTempDirSync({ dir: folder })}/${name}`;
}

export function scratchFile(name: string, content: string | Uint8Array) {
  const path = scratchPath(name);
  Deno.writeFileSync(
    path,
    typeof content === "string" ? new TextEncoder().encode(content) : content,
  );
  return path;
}

export function inCheckout(path: string) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function linesOf(text: string) {
  return text.split("\n").map((text, index) => ({ number: index + 1, text }));
}
