// The board as a grid for screen readers and the keyboard, and a summary of it on request.
import { SIZE, bit, facts, mask, nameOf } from "./squares.js";

const STARTS = ["e10", "j5"];
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const grid = document.getElementById("squares");
const words = grid.dataset;
const pieceNames = JSON.parse(document.getElementById("piece-names").textContent);
const colours = [words.violet, words.orange];
// Each cell's square, in reading order.
const squares = new Map();

function add(parent, role) {
  const element = parent.appendChild(document.createElement("div"));
  element.setAttribute("role", role);
  return element;
}

for (let y = SIZE - 1; y >= 0; y--) {
  const row = add(grid, "row");
  for (let x = 0; x < SIZE; x++) {
    const cell = Object.assign(add(row, "gridcell"), { id: `square-${nameOf([x, y])}` });
    cell.tabIndex = nameOf([x, y]) === STARTS[0] ? 0 : -1;
    squares.set(cell, [x, y]);
  }
}

const namesIn = (digits) =>
  [...squares.values()].filter((square) => mask(digits) & bit(...square)).map(nameOf);

function follow() {
  const { covered, last, corners, hint } = facts();
  const owned = covered.split(" ").map(namesIn);
  const marked = [
    [words.last, namesIn(last)],
    [words.hint, hint.split(",")],
    [words.start, STARTS.filter((name) => !owned.flat().includes(name))],
    [words.corner, namesIn(corners)],
  ];
  for (const [cell, square] of squares) {
    const name = nameOf(square);
    const content = colours.find((_, seat) => owned[seat].includes(name)) ?? words.empty;
    const marks = marked.filter(([, names]) => names.includes(name)).map(([word]) => word);
    cell.setAttribute("aria-label", `${name}, ${content}`);
    cell.setAttribute("aria-description", marks.join(", "));
  }
}

function summary() {
  const { covered, last, corners, near, hint } = facts();
  const fitting = [...document.querySelectorAll(".tray.near svg:not(.stuck)")].map(
    (drawing) => pieceNames[drawing.dataset.of],
  );
  const placed = covered.split(" ").map((digits, seat) => `${colours[seat]} ${namesIn(digits).length}`);
  return [
    [words.last, namesIn(last).join(" ")],
    ...(hint ? [[words.hint, hint.replaceAll(",", " ")]] : []),
    [words.score, placed.join(", ")],
    [`${words.corners}, ${colours[near]}`, namesIn(corners).join(", ")],
    [words.fitting, fitting.join("; ")],
  ]
    .map(([title, text]) => `${title}: ${text || words.none}.`)
    .join(" ");
}

document.getElementById("describe").addEventListener("click", () => {
  // Emptied first, so that the same summary is read again.
  const announcer = document.getElementById("announcer");
  announcer.textContent = "";
  setTimeout(() => (announcer.textContent = summary()), 50);
});

grid.addEventListener("keydown", (event) => {
  const [x, y] = squares.get(event.target);
  const [dx, dy] = STEPS[event.key] ?? { Home: [-x, 0], End: [SIZE - 1 - x, 0] }[event.key] ?? [];
  const isChoice = event.key === "Enter" || event.key === " ";
  if (event.altKey || event.metaKey || (dx === undefined && !isChoice)) return;
  // Elsewhere on the page these keys move a piece, or step through the game.
  event.preventDefault();
  event.stopPropagation();
  if (isChoice) document.dispatchEvent(new CustomEvent("blokus:square", { detail: [x, y] }));
  else document.getElementById(`square-${nameOf([x + dx, y + dy])}`)?.focus();
});
grid.addEventListener("focusin", ({ target }) => {
  for (const cell of squares.keys()) cell.tabIndex = cell === target ? 0 : -1;
});
grid.addEventListener("mousedown", (event) => event.preventDefault());

document.addEventListener("table:changed", follow);
follow();
