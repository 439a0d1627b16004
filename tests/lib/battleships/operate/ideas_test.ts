import { FleetEntry } from "../../../../lib/battleships/operate/fleet_entry.ts";
import {
  cellForms,
  directionForms,
  type EntryHabits,
  formsIn,
  shipForms,
} from "../../../../lib/battleships/operate/forms.ts";
import {
  type Idea,
  type SetUpState,
  typedIdeas,
} from "../../../../lib/battleships/operate/typed_ideas.ts";
import { windowIdeas } from "../../../../lib/battleships/operate/window_ideas.ts";
import {
  countsFromOne,
  DIRECTION_WORDS,
  lengthAskedIn,
  LETTER_HINT,
  PLACE_WORDS,
  shipsIn,
  shipWordsIn,
  SHOT_WORDS,
} from "../../../../lib/battleships/operate/words.ts";
import { commandsIn } from "../../../../lib/programs/operate/choices.ts";
import { sortingTest, tableTest } from "../../../support/table.ts";
import { questionIn, viewOf } from "../../../support/window_views.ts";

const words = (text: string) => text.split(" ");
const phrases = (text: string) => text.split(" / ");
const HABITS = { usesLetters: false, taken: [] };

sortingTest("words for a shot", (text: string) => SHOT_WORDS.test(text), {
  yes: [
    ...words(
      "Fire firing shoot shots attack target aim guess strike bomb launch disparo tir tirez",
    ),
    ...words("atacar attaquer fuego Feuer feu fogo fuoco Schuss schiessen spara"),
    ...phrases("your turn / your go / your move / tu turno"),
  ],
  no: phrases("tired / feuille / claim / spare / your name"),
});
sortingTest("words for placing", (text: string) => PLACE_WORDS.test(text), {
  yes: [
    ...words("Place placing placement deploy put setup bow top-left length coloca placez"),
    ...words("platziere setze posiziona tamaño taille longueur Länge"),
    ...phrases("position your / set up / starting square / size: 3"),
  ],
  no: phrases("placed / input / position / start / size / bowl"),
});
sortingTest("words for a direction", (text: string) => DIRECTION_WORDS.test(text), {
  yes: [
    ...words("Horizontal vertical vertikal orizzontale orientation direction dirección direzione"),
    ...words("Richtung facing rotate across sideways h/v V|H N/E/S/W"),
    ...phrases("right or down / r(ight), d(own) / east, south"),
  ],
  no: phrases("right / down / h / oh/very"),
});
sortingTest("signs of letters", (text: string) => LETTER_HINT.test(text), {
  yes: phrases("A-J / a to j / a..j / J10 / b7 / letter / letra / lettre / Buchstabe"),
  no: phrases("A-K / K1 / A11 / x1"),
});
sortingTest("signs of counting from 1", countsFromOne, {
  yes: phrases("1-10 / A1 to J10 / 1 and 10 / 1..10 / 8 9 10 / a\n 10 ."),
  no: phrases("0-9 / 1-100 / 11-10 / shot 10 / 1-10 or 0-9"),
});

tableTest("ships are known in several languages", (text: string) => [
  ...new Set(
    words(text).map((word) => shipsIn(word).join()),
  ),
], [
  ["Tugboat remolcador remorqueur Schlepper rimorchiatore rebocador", ["tug"]],
  ["sub subs submarino sous-marin U-Boot sottomarino", ["submarine"]],
  ["cruiser crucero croiseur Kreuzer incrociatore cruzador", ["cruiser"]],
  ["destroyer destructor Zerstörer Zerstoerer cacciatorpediniere", ["destroyer"]],
  ["carrier portaaviones porte-avions Flugzeugträger portaerei", ["carrier"]],
  ["submit destroyed", [""]],
]);

tableTest("a program's own word for the Submarine", (text: string) => {
  return shipWordsIn([text])?.get("submarine");
}, [
  ["tugs, sub, cruiser, destroyer, carrier", "sub"],
  ["put <t|s|c|d|a>", "s"],
  ["You sank my sub", undefined],
]);

tableTest("the length that is asked for", (text: string) => lengthAskedIn(text.split("\n")), [
  ["Length: 5", 5],
  ["size 6", undefined],
  ["size 1", undefined],
  ["sizes 2, 3", undefined],
  ["a 3-long ship", 3],
  ["4 cases", 4],
  ["Boat [2 wide]", 2],
  ["Tug (3)", 3],
  ["Tug\nCarrier", 5],
  ["Tug or Carrier", undefined],
  ["Carrier next! Tug added", 5],
  ["How many Tugs", undefined],
  ["Tug\nCruiser\nCarrier", undefined],
  ["Now the Tug\nCruiser\nCarrier", 2],
]);

tableTest("the likeliest form that a text shows", (text: string) => {
  return formsIn(text, "{?}", HABITS)[0];
}, [
  ["e.g. b7", "{x:a}{y:0}"],
  ["like B7H", "{x:A}{y:0}{H|V}"],
  ["such as B 7 across", "{x:A} {y:0} {across|down}"],
  ["format: 3,4,s", "{x:0},{y:0},{e|s}"],
  ["'fire 3 4'", "fire {x:0} {y:0}"],
  ["e.g. put tug 3 4 r", "put {ship} {x:0} {y:0} {r|d}"],
  ["ship 3 4", undefined],
  ["e.g. 3", undefined],
  ["x y dir", "{x:0} {y:0} {?}"],
  ["r c", "{x:0} {y:0}"],
  ["row and column", "{x:0} {y:0}"],
  ["x (0-9), y (0-9)", "{x:0}, {y:0}"],
  ["row (A-J) col", "{x:A}{y:0}"],
  ["<ship> <from> <to>", "{ship} {x:0} {y:0} {x:0} {y:0}"],
  ["<vessel> at <cell> facing <h|v>", "{ship} at {x:0} {y:0} facing {?}"],
  ["<t|s|c|d|a> <x> <y>", "{ship} {x:0} {y:0}"],
  ["Carrier x y", "{x:0} {y:0}"],
  ["A1 A2", "{x:A}{y:0} {x:A}{y:0}"],
  ["A1;A2;A3", "{x:A}{y:0};…"],
  ["x y; or for example B7", "{x:A}{y:0}"],
]);

tableTest("the likeliest form of a direction", (text: string) => {
  return directionForms(text.split("\n"))[0];
}, [
  ["Direction", "{H|V}"],
  ["1) Vertical\n2) Horizontal", "{2|1}"],
  ["Vertical? (y/n)", "{y|n}"],
  ["R for this, D for that", "{R|D}"],
  ["East or South", "{east|south}"],
  ["3) This\n4) That", "{3|4}"],
  ["e.g. it's so", "{H|V}"],
]);

tableTest("the likeliest form of a cell", (habits: Partial<EntryHabits>) => {
  return cellForms({ ...HABITS, ...habits }).slice(0, 3);
}, [
  [{}, ["{x:0} {y:0}", "{x:0},{y:0}", "{x:A}{y:0}"]],
  [{ usesLetters: true }, ["{x:A}{y:0}", "{x:A} {y:0}", "{x:0} {y:0}"]],
  [{ numbersCells: true }, ["{x:0}{y:0}", "{x:0} {y:0}", "{x:0},{y:0}"]],
  [{ taken: ["put {x:0};{y:0}"] }, ["{x:0};{y:0}", "{x:0} {y:0}", "{x:0},{y:0}"]],
]);

tableTest("the likeliest form of a ship", (text: string) => shipForms(text, "D", HABITS)[0], [
  ["Ship", "{x:0} {y:0}"],
  ["with its orientation", "{x:0} {y:0} D"],
  ...phrases("both ends / start and end / from here to there")
    .map((text) => [text, "{x:0} {y:0} {x:0} {y:0}"] as const),
  ["each square, separated", "{x:0} {y:0} …"],
]);

/** `placed` ships have been entered. */
type State = Partial<SetUpState> & { placed?: number; complaint?: readonly string[] };

function stateOf({ placed = 0, ...changes }: State): SetUpState {
  const fleet = new FleetEntry();
  for (let n = 0; n < placed; n++) {
    fleet.pick(fleet.unpicked[0]!);
    fleet.fill("{x:0} {y:0} {h|v}", {
      manner: () => "start",
      isLongestFirst: () => false,
      wordFor: String,
    });
  }
  return {
    fleet,
    habits: HABITS,
    commands: [],
    isConnected: true,
    isPlaying: false,
    hasTakenAutomatic: false,
    wantsShot: false,
    dueAxis: undefined,
    isTurned: false,
    ...changes,
  };
}
function best(ideas: readonly Idea[]) {
  const [idea] = ideas.toSorted((a, b) => b.score - a.score);
  return idea && `${idea.score} ${idea.about} ${idea.answer}`;
}

const CELL = '"{x:0} {y:0}"';
const BATTLE = { isPlaying: true, wantsShot: true };
const commands = commandsIn(["place <square> <h|v>", "fire <square>"]);
const oddCommands = commandsIn(["lob SQUARE", "moor SQUARE h|v"]);

tableTest("the best idea for a typed question", ([text, state = {}]: readonly [string, State?]) => {
  return best(typedIdeas({ lines: text.split("\n"), complaint: state.complaint }, stateOf(state)));
}, [
  [["Hm"], `3.45 ship ${CELL}`],
  [["Hm", { isConnected: false }], `1 ship ${CELL}`],
  [["Start", { isConnected: false }], `1 ship ${CELL}`],
  [["Start"], `9.8 ship ${CELL}`],
  [["Target address"], `3.45 ship ${CELL}`],
  [["Where?\n>"], `9.8 ship ${CELL}`],
  [["Where?\n(be quick)"], `9.8 ship ${CELL}`],
  [["Where?\nq to quit"], `9.8 ship ${CELL}`],
  [["Where?\nHm"], `3.45 ship ${CELL}`],
  [["Hm", { complaint: ["Use e.g. B7"] }], '9.8 ship "{x:A}{y:0}"'],
  [["Row"], '9.8 ship "{y:0}"'],
  [["Spalte (A-J)"], '9.8 ship "{x:A}"'],
  [["Hm", { dueAxis: "y" }], '10 ship "{y:0}"'],
  [["Orientation"], '10 ship "{H|V}"'],
  [["Orientation", BATTLE], `3.45 shot ${CELL}`],
  [["Start and orientation"], '9.8 ship "{x:0} {y:0} {H|V}"'],
  [["Orientation, after B7"], '9.8 ship "{x:A}{y:0} {H|V}"'],
  [["Fire, e.g. B7 H", BATTLE], `9.8 shot ${CELL}`],
  [["Combien de remorqueurs"], '10 fleet "2"'],
  [["Your ships, e.g. 2 3 4"], '10 fleet "2 3 4"'],
  [["Fleet (some of TTSCDA)"], '10 fleet "TTSCDA"'],
  [["Add another? (y/n)", { placed: 1 }], '10 fleet "y"'],
  [["Add another? (y/n)", { placed: 6 }], '10 fleet "n"'],
  [["Done? (y/n)", { placed: 1 }], '10 fleet "n"'],
  [["Done? (y/n)", { placed: 6 }], '10 fleet "y"'],
  [["Done? (yes/no)"], `3.45 ship ${CELL}`],
  [["Which ship?"], '10 ship "{ship}"'],
  [["Which ship?", { placed: 6 }], '10 fleet "done"'],
  [["1) Carrier\n2) Tug\n9) Finish"], '10 fleet "2"'],
  [["1) Carrier\n2) Tug\n9) Finish", { placed: 6 }], '10 fleet "9"'],
  [["1) Place\n2) Fire"], '5 fleet "1"'],
  [["1) Place\n2) Fire", { hasTakenAutomatic: true }], '3.6 shot "2"'],
  [["1) Place randomly\n2) Fire"], '3.6 shot "2"'],
  [["1) Place\n2) Fire", BATTLE], '10 shot "2"'],
  [["1) Place\n2) Fire", { commands, ...BATTLE }], '10 shot "2"'],
  [
    ["Your turn", { commands: commandsIn(["PLACE X Y DIR", "FIRE X Y"]), ...BATTLE }],
    '10 shot "FIRE {x:0} {y:0}"',
  ],
  [["Enter the row", { commands: commandsIn(["YOUR BOARD", "ENEMY BOARD"]) }], '9.8 ship "{y:0}"'],
  [["1) Place\n2) Fire", { isConnected: false, complaint: ["No"] }], '10 fleet "1"'],
  [[">", { commands }], '5 ship "place {x:0} {y:0} {h|v}"'],
  [[">", { commands, ...BATTLE }], '10 shot "fire {x:0} {y:0}"'],
  [["Connected.", { commands: oddCommands }], '5 ship "moor {x:0} {y:0} {h|v}"'],
  [["> [game] your move", { commands, ...BATTLE }], '10 shot "fire {x:0} {y:0}"'],
  [["Your turn.", { commands: oddCommands, ...BATTLE }], '9.9 shot "lob {x:0} {y:0}"'],
]);

const grid = (number: number) => `click grid ${number} at {x:0},{y:0}`;
const TURNING = { placed: 1, isTurned: false };

tableTest("the best idea for a window", ([parts, state = {}]: readonly [string, State?]) => {
  const view = viewOf(...parts.split("; ") as [string]);
  return best(windowIdeas(questionIn(view), view, stateOf(state)));
}, [
  [["Hm; grid; grid"], `4.5 ship ${grid(1)}`],
  [["Hm; grid; grid", BATTLE], `3.6 shot ${grid(2)}`],
  [["Fire; grid Radar; grid", BATTLE], `4.4 shot ${grid(1)}`],
  [["Hm; grid; grid Mein"], `4.5 ship ${grid(2)}`],
  [["Hm; grid Your target; grid"], `4.5 ship ${grid(2)}`],
  [["Hm; grid; grid", { hasTakenAutomatic: true }], `3.6 shot ${grid(2)}`],
  [["Hm; grid; grid", { placed: 6 }], `3.6 shot ${grid(2)}`],
  [
    ["Hm; grid; grid", { placed: 1, habits: { ...HABITS, taken: [grid(2)] } }],
    `4.5 ship ${grid(2)}`,
  ],
  [["Hm; grid; button Random shot", BATTLE], `3.6 shot ${grid(1)}`],
  [["Hm; grid; toggle Tug"], '6 fleet click "Tug"'],
  [["Hm; toggle Tug"], undefined],
  [["Hm; grid; on Tug; on Carrier"], `4.5 ship ${grid(1)}`],
  [["Hm; grid; on Across; toggle Down", TURNING], '5.5 turn click "Down"'],
  [["Hm; grid; button Flip", TURNING], '5.5 turn click "Flip"'],
  [["Hm; grid; button Flip", { isTurned: true }], `4.5 ship ${grid(1)}`],
  [["Space to turn; grid", TURNING], '5.5 turn press "SPACE"'],
  [["rotate with T; grid", TURNING], '5.5 turn press "T"'],
  [["Right-click to flip; grid", TURNING], "5.5 turn right-click grid 1 at 4,4"],
  [["Fire; field", BATTLE], `4.4 shot fill 1 ${CELL} + enter 1`],
  [["Fire; field", { ...BATTLE, isConnected: false }], undefined],
  [["Fire; field Chat; field", BATTLE], `4.4 shot fill 2 ${CELL} + enter 2`],
  [
    ["Hm; field; field; field; button Add"],
    '4.5 ship fill 1 "{x:0}" + fill 2 "{y:0}" + click "Add"',
  ],
  [["Hm; field; field; field; button Fire", BATTLE], `3.6 shot fill 3 ${CELL} + click "Fire"`],
  [["Hm; field Start; field Target; button Add"], `4.5 ship fill 1 ${CELL} + click "Add"`],
  [
    ["Hm; field Start; field Target; button Fire", BATTLE],
    `3.6 shot fill 2 ${CELL} + click "Fire"`,
  ],
  [
    ["Hm; field Target x; field Target y; button Fire", BATTLE],
    '3.6 shot fill 1 "{x:0}" + fill 2 "{y:0}" + click "Fire"',
  ],
  [["Double-click to fire; grid", BATTLE], `4.4 shot double-${grid(1)}`],
  [["Click to fire, double-click to mark; grid", BATTLE], `4.4 shot ${grid(1)}`],
  [["dialog: Where?; field; button Cancel; button OK"], `9.8 ship fill 1 ${CELL} + click "OK"`],
  [["dialog: Hm; button Down; button Right"], '10 ship {click "Right"|click "Down"}'],
  [["dialog: Vertical?; button Yes; button No"], '10 ship {click "Yes"|click "No"}'],
  [["dialog: Hm; toggle Tug; button OK"], '10 fleet click "Tug" + click "OK"'],
  [["dialog: Hm; toggle Tug; button OK", BATTLE], undefined],
]);
