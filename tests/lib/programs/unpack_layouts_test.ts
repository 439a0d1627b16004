import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { zipOf } from "../../../lib/common/zip.ts";
import { holdsClass, unpackOne } from "../../../lib/programs/unpack/mod.ts";
import { scratchPath } from "../../support/files.ts";
import { type Files, folderOf, MAIN, signal, unpacked, zipFileOf } from "./unpack_support.ts";

const within = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, data]) => [`${folder}/${path}`, data]));

Deno.test("a Moodle download gives the same students however it arrives", async () => {
  const files = {
    "Ann Lee_1_assignsubmission_file/w.zip": await zipOf({ "w/A.java": "", "__MACOSX/w/._A": "" }),
    "Ann Lee_1_assignsubmission_onlinetext/onlinetext.html": "hello",
    "Ann Lee_2_assignsubmission_file_/A.java": MAIN,
    "de_Vries_3_assignsubmission_file_A.java": MAIN,
    "de_Vries_3_assignsubmission_file_my_notes.txt": "",
  };
  const zip = await zipOf(files);
  const paths = [
    await zipFileOf(files),
    folderOf(files),
    folderOf(within("a/b", files)),
    await zipFileOf(within("wrapper", files)),
    await zipFileOf({ "inner.zip": zip }),
    folderOf({ "download.zip": zip, "marks.csv": "" }),
    folderOf({ "download.zip": zip, ...files }),
    folderOf({ "download.zip": zip, ...within("download", files) }),
  ];
  const keys = new Set<string>();
  for (const path of paths) {
    assert.ok(await holdsClass(path));
    const { all } = await unpacked(path);
    assert.deepEqual(
      all.map((one) => [one.name, one.id, one.feedback?.path.split("/")[0], one.files]),
      [
        ["Ann Lee", "1", "Ann Lee_1_assignsubmission_file", ["A.java", "onlinetext.html"]],
        ["Ann Lee", "2", "Ann Lee_2_assignsubmission_file_", ["A.java"]],
        ["de_Vries", "3", "de Vries_3_assignsubmission_file_", ["A.java", "my_notes.txt"]],
      ],
    );
    assert.equal(all[0]!.source, "submission:Ann Lee_1_assignsubmission_file");
    keys.add(all.map((one) => one.source + one.fingerprint).join());
  }
  assert.equal(keys.size, 1);
});

Deno.test("Canvas files get their names back, and the newest wins", async () => {
  const { all, outcomes } = await unpacked(
    await zipFileOf({
      "leeann_11_99_Game.java": "old",
      "leeann_11_100_Game-1.java": "new",
      "leeann_11_101_level-1.txt": "",
      "leeann_11_102_level-2.txt": "",
      "ngbo_LATE_12_103_main-2.py": "import board",
      "ngbo_LATE_12_104_board-1.py": "",
      "ohcy_13_105_player-1.py": "",
      "ozdi_14_106_w.zip": await zipOf({ "old.py": "" }),
      "ozdi_14_107_w-1.zip": await zipOf({ "new.py": "" }),
      "wued_15_text.html": "",
    }),
  );
  assert.deepEqual(outcomes, {
    leeann: ["Game.java", "level-1.txt", "level-2.txt"],
    ngbo: ["board.py", "main.py"],
    ohcy: ["player-1.py"],
    ozdi: ["new.py"],
    wued: ["text.html"],
  });
  assert.equal(Deno.readTextFileSync(`${all[0]!.folder}/Game.java`), "new");
});

Deno.test("a count stays in a name that the code uses, and goes where there is a plain twin", async () => {
  const { outcomes } = await unpacked(folderOf({
    "ann_1_10_map.txt": "",
    "ann_1_11_map-1.txt": "",
    "ann_1_12_main.py": "",
    "bo_2_13_main.py": "open('map-1.txt'); open('words.txt')",
    "bo_2_14_map.txt": "",
    "bo_2_15_map-1.txt": "",
    "bo_2_16_words-2.txt": "",
    "cy_3_17_ships-1.py": "",
    "cy_3_18_ships-2.py": "",
  }));
  assert.deepEqual(outcomes, {
    ann: ["main.py", "map.txt"],
    bo: ["main.py", "map-1.txt", "map.txt", "words.txt"],
    cy: ["ships.py"],
  });
});

Deno.test("an archive of another kind is refused only where it is all the work", async () => {
  const { outcomes } = await unpacked(folderOf({
    "ann/w.rar": "",
    "ann/report.pdf": "",
    "ann/.tool/setup.py": "",
    "bo/old.7z": "",
    "bo/main.py": "",
  }));
  assert.match(`${outcomes.ann}`, /^w.rar is a kind of archive that cannot be unpacked/);
  assert.deepEqual(outcomes.bo, ["main.py", "old.7z"]);
});

Deno.test("two archives never mix, none appears twice, and an environment is left behind", async () => {
  const zip = await zipOf({ "main.py": "" });
  const { outcomes } = await unpacked(folderOf({
    "ann/one.zip": zip,
    "ann/two.zip": zip,
    "bo/w.zip": zip,
    "bo/w/main.py": "",
    "cy/main.py": "",
    "cy/env/pyvenv.cfg": "",
    "cy/env/site.py": "",
    "di/report.pdf": "",
    "di/src/main.py": "",
    "ed/report.pdf": "",
    "ed/work/main.py": "",
  }));
  assert.deepEqual(outcomes, {
    ann: ["main.py", "two/main.py"],
    bo: ["main.py"],
    cy: ["main.py"],
    di: ["report.pdf", "src/main.py"],
    ed: ["main.py", "report.pdf"],
  });
});

Deno.test("Blackboard and Brightspace downloads are grouped by student", async () => {
  const { outcomes } = await unpacked(folderOf({
    "Lab 1_alee_attempt_2025-01-02-10-00-00.txt": "",
    "Lab 1_alee_attempt_2025-01-02-10-00-00_A.java": "",
    "71-900 - Bo Ng - Oct 1, 2025 959 PM/b.py": "",
    "71-900 - Bo Ng - Oct 2, 2025 1001 AM/b.py": "",
  }));
  assert.deepEqual(outcomes, { alee: ["A.java", "receipt.txt"], "Bo Ng": ["b.py"] });
});

Deno.test("by hand, nobody vanishes and each source is the entry's name", async () => {
  const tar = await packTar([{ header: { name: "./w/t.py", size: 1 }, body: "1" }]);
  const names = ["$am", "__x", "al_2025_10_1.py", "bare", "empty", "go.go", "tar.tar.gz", "z.zip"];
  const { all, skipped, outcomes } = await unpacked(folderOf({
    "$am/a.py": "",
    "__x/a.py": "",
    "al_2025_10_1.py": "",
    "bare": "",
    "empty/": "",
    "go.go": "",
    "tar.tar.gz": gzipSync(tar),
    "z.zip": await zipOf({ "p\\e\u0301.py": "", "p\\lib.jar": await zipOf({ a: "" }) }),
    ".git/HEAD": "",
    "notes.pdf": "",
    "results.jsonl": "",
  }));
  assert.deepEqual(all.map(({ source }) => source), names.map((name) => `submission:${name}`));
  assert.deepEqual(skipped, [".git", "notes.pdf", "results.jsonl"]);
  assert.deepEqual([outcomes.empty, outcomes.tar, outcomes.z], [[], ["t.py"], ["lib.jar", "é.py"]]);
});

Deno.test("wrappers go and packages stay, with the origin in step", async () => {
  const folder = folderOf({
    "a/x/y/main.py": "",
    "b/x/game/A.java": "package game;",
    "c/game/A.class": "\0\x06game/A",
    "d/game/main.py": "from game import board",
    "e/game/game.py": "import game",
    "f/w.zip": await zipOf({ "main.py": "" }),
  });
  const { all } = await unpacked(folder);
  assert.deepEqual(all.map(({ origin, files }) => [origin?.slice(folder.length), ...files]), [
    ["/a/x/y", "main.py"],
    ["/b/x", "game/A.java"],
    ["/c", "game/A.class"],
    ["/d", "game/main.py"],
    ["/e/game", "game.py"],
    [undefined, "main.py"],
  ]);
});

Deno.test("a loose file brings the neighbours it needs, and no others", async () => {
  const folder = folderOf({
    "ann.py": "import helper",
    "helper.py": "open('words.txt')",
    "words.txt": "",
    "bob.py": "",
  });
  const one = await unpackOne(`${folder}/ann.py`, scratchPath("scratch"), { signal });
  assert.deepEqual([one.name, one.origin, one.files], ["ann", folder, ["ann.py"]]);
  const copied = [...Deno.readDirSync(one.folder)].map(({ name }) => name);
  assert.deepEqual(copied.sort(), ["ann.py", "helper.py", "words.txt"]);
});

Deno.test("calls can share a scratch folder, even one inside the project", async () => {
  const folder = folderOf({ "main.py": "" }, "mine");
  const both = await Promise.all(
    [1, 2].map(() => unpackOne(`${folder}/.`, `${folder}/scratch`, { signal })),
  );
  assert.notEqual(both[0]!.folder, both[1]!.folder);
  for (const { name, files } of both) assert.deepEqual([name, files], ["mine", ["main.py"]]);
});

Deno.test("a class is told from one project", async () => {
  const classes: Files[] = [
    { "Ann_1_assignsubmission_file/A.java": "" },
    { "leeann_11_100_A.java": "" },
    { "ann/src/A.java": "", "bob/report.pdf": "" },
    { "ann.py": "", "bob.py": "", "README.md": "" },
    { "Ann.java": MAIN, "Bob.java": MAIN },
    { "w/ann.zip": "", "w/bob.zip": "" },
    { "ann/a.py": "", "bob/b.py": "", "input.txt": "", "command.txt": "", "recipe.txt": "" },
    { "ann/a.py": "", "bob/b.py": "", "cy.zip": "", "requirements.txt": "" },
    { "class/ann/a.py": "", "class/bob/b.py": "", "input.txt": "" },
  ];
  const projects: Files[] = [
    {},
    { "src/A.java": "", "x/a.py": "", "y/b.py": "" },
    {
      "submission/Game.java": "Board b; Wire w;",
      "submission/Board.java": "",
      "submission/Wire.java": "",
    },
    { "ShipsClient.java": MAIN, "ShipsServer.java": MAIN },
    { "ships.py": "import grid", "grid.py": "" },
    { "client/a.py": "", "server/b.py": "" },
    { "game/A.java": "package game;", "wire/B.java": "package wire;" },
    { "main.py": "import engine, aim", "engine/a.py": "", "aim/b.py": "" },
    { "pom.xml": "", "engine/A.java": "", "aim/B.java": "" },
    { "ships.js": "", "node_modules/a/a.js": "", "venv/a.py": "" },
    { "main.py": "", "log_of_game_2026-03-02-10-11-12.txt": "" },
    { "main.py": "", "levels/map_1_2_a.txt": "", "levels/map_2_3_b.txt": "" },
    { "main.py": "", "test_1_2_in.txt": "" },
    { "Ships.java": MAIN, "Ships.class": "main", "pictures/a.png": "" },
  ];
  for (const files of [...classes, ...projects]) {
    for (const path of [folderOf(files), await zipFileOf(files)]) {
      assert.equal(await holdsClass(path), classes.includes(files), Object.keys(files).join());
    }
  }
});

Deno.test("a folder that its code names stays, unless the code is started from inside it", async () => {
  const named = "from game import board";
  const projects: [Files, string][] = [
    [{ "main.py": named, "run.sh": "" }, "main.py"],
    [{ "main.py": named, "Command.txt": "" }, "main.py"],
    [{ "main.py": named, "tools/run.sh": "" }, "game/main.py"],
    [{ "main.py": "from . import board" }, "game/main.py"],
    [{ "main.py": "", "__init__.py": "" }, "game/main.py"],
    [{ "main.py": "", "wire/__init__.py": "" }, "main.py"],
    [{ "main.py": "open('./game/map.txt')" }, "game/main.py"],
    [{ "main.py": "open('game/map.txt')", "game/map.txt": "" }, "main.py"],
    [{ "main.py": "", "notes.txt": "See 'game/main.py'." }, "main.py"],
  ];
  const { all } = await unpacked(
    folderOf(Object.assign({}, ...projects.map(([files], n) => within(`s${n}/game`, files)))),
  );
  assert.deepEqual(
    all.map(({ files }) => files.find((file) => file.endsWith("main.py"))),
    projects.map(([, main]) => main),
  );
});
