// Runs in the HTML report. Names come from attributes, and are only ever added as text.
const LETTERS = [..."ABCDEFGHIJ"];
const MARKS = { miss: "•", hit: "×", sunk: "■" };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function newBoard(name) {
  const squares = new Map();
  const rows = LETTERS.map((_, y) => {
    const row = element("tr", {}, element("th", { scope: "row" }, y + 1));
    for (const letter of LETTERS) squares.set(letter + (y + 1), row.insertCell());
    return row;
  });
  const table = element(
    "table",
    { className: "board" },
    element("caption", {}, "Fleet of ", element("bdi", {}, name)),
    element("tr", {}, element("td", {}), ...LETTERS.map((letter) => element("th", {}, letter))),
    ...rows,
  );
  return { table, squares };
}

function mark(square, kind) {
  square.className = kind;
  square.textContent = MARKS[kind] ?? "";
}

function drawShots(boards, shots) {
  for (const { squares } of boards) squares.forEach((square) => mark(square, ""));
  shots.forEach(([cell, answer, , ...wreck], turn) => {
    const { squares } = boards[1 - turn % 2];
    if (answer in MARKS) mark(squares.get(cell), answer);
    for (const part of wreck) mark(squares.get(part), "sunk");
    if (turn === shots.length - 1) squares.get(cell).classList.add("latest");
  });
}

function describe(name, [cell, answer, ship]) {
  const results = {
    repeat: "shot before",
    sunk: `the ${ship} is sunk`,
    destroyed: `the ${ship} is sunk, the last ship`,
  };
  return [element("bdi", {}, name), ` fires at ${cell}: ${results[answer] ?? answer}.`];
}

function startViewer(viewer) {
  const names = [viewer.dataset.first, viewer.dataset.second];
  const shots = viewer.dataset.shots.split(",").map((shot) => shot.split(" "));
  const boards = names.map(newBoard);
  const slider = element("input", { type: "range", max: shots.length, ariaLabel: "Shot" });
  const status = element("p", { role: "status" });
  const seek = (wanted) => {
    slider.value = wanted;
    const position = slider.valueAsNumber;
    drawShots(boards, shots.slice(0, position));
    status.replaceChildren(
      `Shot ${position} of ${shots.length}. `,
      ...position > 0 ? describe(names[(position - 1) % 2], shots[position - 1]) : [],
    );
  };
  const button = (label, step) =>
    element("button", { onclick: () => seek(slider.valueAsNumber + step) }, label);
  slider.oninput = () => seek(slider.valueAsNumber);
  viewer.replaceChildren(
    element("div", { className: "boards" }, ...boards.map(({ table }) => table)),
    element(
      "div",
      { className: "controls" },
      button("Start", -shots.length),
      button("Back", -1),
      button("Next", 1),
      button("End", shots.length),
      slider,
    ),
    status,
    element("p", { className: "muted" }, "• miss, × hit, ■ sunk. Ships never hit are not known."),
  );
  seek(0);
}

document.addEventListener("toggle", ({ target }) => {
  const viewer = target.querySelector("[data-shots]");
  if (viewer?.childElementCount === 0) startViewer(viewer);
}, { capture: true });
