import { BOARD_SIZE } from "../rules/cell.ts";
import { type Exchange, isMute, namesZero, sentOffBoard } from "../rules/dialect_clues.ts";
import { type Dialect, LENGTH_FORMS, STANDARD_DIALECT } from "../rules/wire.ts";

/**
 * Plays a peer in the standard dialect, then in any other that could explain its fault, since the
 * protocol can fairly be read in more than one way. Gives the attempt that fits best.
 */
export async function retryInOtherDialect<Attempt extends Exchange>(
  playIn: (dialect: Dialect) => Promise<Attempt>,
): Promise<Attempt> {
  let best = await playIn(STANDARD_DIALECT);
  for (const lengthByte of LENGTH_FORMS.slice(1)) {
    if (!isMute(best)) break;
    const retry = await playIn({ ...STANDARD_DIALECT, lengthByte });
    if (!isMute(retry)) best = retry;
  }
  if (!sentOffBoard(best.fault, BOARD_SIZE) || best.heard.some(namesZero)) return best;
  const retry = await playIn({ ...best.dialect, firstCoordinate: 1 });
  return sentOffBoard(retry.fault, 0) ? best : retry;
}
