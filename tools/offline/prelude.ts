// Brings Deno 1.41 up to what the source expects. Only the offline binary runs this.
import { Buffer } from "node:buffer";
import process from "node:process";

Object.assign(globalThis, { process, Buffer });
