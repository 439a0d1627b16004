// Posting an error to another thread would lose its class, which says whose fault it is.
import { Failure, InputError, messageOf, type Remedy } from "./errors.ts";

const CLASSES = { InputError, Failure, TypeError, RangeError, SyntaxError, ReferenceError, Error };

export interface PackedError {
  readonly className: keyof typeof CLASSES;
  readonly name: string;
  readonly message: string;
  readonly stack?: string;
  readonly remedy?: Remedy;
}

export function packError(thrown: unknown): PackedError {
  const error = thrown instanceof Error ? thrown : new Error(messageOf(thrown));
  const classNames = Object.keys(CLASSES) as PackedError["className"][];
  return {
    className: classNames.find((name) => error instanceof CLASSES[name])!,
    name: error.name,
    message: error.message,
    stack: error.stack,
    ...error instanceof Failure && { remedy: error.remedy },
  };
}

export function unpackError({ className, message, ...fields }: PackedError): Error {
  return Object.assign(new CLASSES[className](message), fields);
}
