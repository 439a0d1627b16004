// What a program's words say about ships and shots.
import { lengthOf, type ShipType } from "../rules/ship.ts";

export const SHOT_WORDS =
  /\b(fire|firing|shoot|shots?|attack|target|aim|guess|strike|bomb|launch|your (turn|go|move)|dispar|tir(o|er|ez)?\b|atac|attaqu|fuego|feuer|feu\b|fogo|fuoco|schuss|schie|spar[ao]|tu turno)/i;
export const PLACE_WORDS =
  /\b(plac(e|ing|ement)\b|position(ing)? (your|the|a|of)|deploy|put\b|set ?up|start(ing)? (cell|square|pos|coord|point|row|col)|bow\b|top.left|length|size\W+\d|colo[cq]|place[rz]|platzier|setze|posiziona|tama[ñn]o|taille|longueur|länge)/i;
export const COORDINATE_WORDS =
  /\b(co-?ord|koord|squares?|cells?|positions?|posici|locations?|where|casill|case\b|feld|fila|ligne|colonn|column|zeile|spalte|riga|linha|colun|start)|\b(rows?|cols?|[xy]\d?|ends?)\b/i;
export const DIRECTION_WORDS =
  /horizont|vertic|vertik|orizzont|orient|direct?ion|direcci|direzion|richtung|facing|rotat|across|sideways|\b(r\(?ight|east)\W+(or\W+)?(d\(?own|south|u\(?p)|\bh ?[/|] ?v\b|\bv ?[/|] ?h\b|\bn\W+[es]\W+[es]\W+w\b/i;
export const ACROSS = /horiz|across|right|east|waag|orizz|derecha|droite|^h$/i;
export const DOWN = /verti|down|south|senk|abajo|^v$/i;
export const LETTER_HINT =
  /\ba ?(-|–|to|\.\.+) ?j\b|\b[a-j](10|\d)\b|\b(letter|letra|lettre)\b|buchstabe/i;

const SHIP_NAMES: Record<ShipType, RegExp> = {
  tug: /\btug|remol|remorq|schlepp|rimorch|rebocad/i,
  submarine: /\bsub(marin\w*|s)?\b|sous-marin|u-boot|sottomar/i,
  cruiser: /\bcruiser|crucero|croiseur|kreuzer|incrociat|cruzador/i,
  destroyer: /\bdestr(oyer|uctor)|zerst(ö|oe?)rer|cacciat/i,
  carrier: /carrier|porta+vi|porte-avi|flugzeug|portaer/i,
};
const INITIALS = new Map<ShipType, string>(
  [["tug", "t"], ["submarine", "s"], ["cruiser", "c"], ["destroyer", "d"], ["carrier", "a"]],
);
const LENGTH =
  /(?:length|size|len|tama[ñn]o|taille|longueur|länge|lunghezza|longitud)\D{0,6}([2-5])\b(?!, ?\d)|\b([2-5])[ -](?:long|squares?|cells?|spaces|tiles|units|holes|cas[ei]|feld)|[(\[]([2-5])(?: \S+)?[)\]]/i;

/** In the order in which the words name them. */
export function shipsIn(words: string): ShipType[] {
  return Object.entries(SHIP_NAMES).map(([type, name]) => ({
    type: type as ShipType,
    at: words.search(name),
  }))
    .filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at).map(({ type }) => type);
}

/** The program's own word for each ship, such as "sub", if these lines list most of the fleet. */
export function shipWordsIn(lines: readonly string[]): ReadonlyMap<ShipType, string> | undefined {
  if (/\bt\W+s\W+c\W+d\W+a\b/i.test(lines.join(" "))) return INITIALS;
  const words = lines.join(" ").toLowerCase().match(/\p{L}+([_-]\p{L}+)*/gu) ?? [];
  const byType = new Map(
    words.flatMap((word) => shipsIn(word).map((type) => [type, word.replace(/s$/, "")] as const)),
  );
  return byType.size >= 4 ? byType : undefined;
}

/** The length of the ship that is to be placed next, if these lines say. */
export function lengthAskedIn(lines: readonly string[]): number | undefined {
  const sentences = lines.flatMap((line) => line.split(/(?<=[a-z)]{3}[.!]) /))
    .filter((words) =>
      !/placed|added|how many|remaining|left:|colocad|placé|platziert/i.test(words)
    );
  // A list of the whole fleet says nothing of which is next.
  const isList = shipsIn(sentences.join(" ")).length >= 3;
  for (const words of sentences.toReversed()) {
    const ships = shipsIn(words);
    if (ships.length > 1 || (isList && !/\b(plac|next|now|current|enter|where)/i.test(words))) {
      continue;
    }
    const length = LENGTH.exec(words)?.slice(1).find(Boolean);
    if (length || ships[0]) return length ? Number(length) : lengthOf(ships[0]!);
  }
}

/** Whether the words, or the heading of a board, have the numbers run up to 10. */
export function countsFromOne(text: string): boolean {
  return /\b[a-j]?1 ?(-|–|to|and|\.\.+) ?[a-j]?10\b|\b9\W+10\b|^\W*10\b/im.test(text) &&
    !/\b[a-j]?0 ?(-|–|to|and|\.\.+) ?[a-j]?9\b/i.test(text);
}
