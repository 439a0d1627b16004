const MAGIC = 0xcafebabe;
const PUBLIC_STATIC = 0x0009;
const PRIVATE = 0x0002;
const TAG = { text: 1, long: 5, double: 6, class: 7 } as const;
/** The bytes that follow each tag in the constant pool, text apart. */
const CONSTANT_SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
const TAKES_ARGUMENTS = "([Ljava/lang/String;)V";
const CLASS_NAME = /^[\p{L}_$][\p{L}\p{N}_$.]*$/u;

export interface ClassFile {
  /** `uk.example.Game`. */
  readonly name: string;
  /** An "instance" main is one of the shorter forms that only newer versions of Java start. */
  readonly main?: "static" | "instance";
}

/** Undefined if these bytes are not a class. */
export function parseClassFile(bytes: Uint8Array): ClassFile | undefined {
  try {
    return parse(bytes);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function parse(bytes: Uint8Array): ClassFile | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getUint32(0) !== MAGIC) return undefined;
  let offset = 8;
  const take = (count: number): number => {
    offset += count;
    return offset - count;
  };
  const short = (): number => view.getUint16(take(2));

  const texts = new Map<number, string>();
  const classes = new Map<number, number>();
  const constants = short();
  for (let index = 1; index < constants; index++) {
    const tag = view.getUint8(take(1));
    if (tag === TAG.text) {
      const start = take(short());
      texts.set(index, new TextDecoder().decode(bytes.subarray(start, offset)));
    } else if (tag === TAG.class) classes.set(index, short());
    else take(CONSTANT_SIZES[tag] ?? 0);
    if (tag === TAG.long || tag === TAG.double) index++;
  }

  const member = () => {
    const found = { flags: short(), name: texts.get(short()), type: texts.get(short()) };
    for (let attributes = short(); attributes > 0; attributes--) {
      take(2);
      take(view.getUint32(take(4)));
    }
    return found;
  };
  take(2); // Flags.
  const name = texts.get(classes.get(short()) ?? 0)?.replaceAll("/", ".") ?? "";
  take(2); // The superclass.
  take(2 * short()); // Interfaces.
  Array.from({ length: short() }, member); // Fields.
  const mains = Array.from({ length: short() }, member)
    .filter(({ name, flags }) => name === "main" && !(flags & PRIVATE));

  // The name goes on a command line, where it must not pass for an option.
  if (!CLASS_NAME.test(name)) return undefined;
  const usual = mains.find(({ type }) => type === TAKES_ARGUMENTS);
  if (usual && (usual.flags & PUBLIC_STATIC) === PUBLIC_STATIC) return { name, main: "static" };
  return usual || mains.some(({ type }) => type === "()V") ? { name, main: "instance" } : { name };
}
