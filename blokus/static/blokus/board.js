// What the server has said about the position. No rule of the game is repeated here.
import { SIZE, bit, facts, mask, nameOf } from "./squares.js";

export { SIZE, facts };
export const shapes = JSON.parse(document.getElementById("shapes").textContent);

let origins = new Map();
let taken = 0n;
let barred = 0n;

export function read() {
  const pairs = facts()
    .fits.split(" ")
    .filter(Boolean)
    .map((pair) => pair.split(":"));
  origins = new Map(pairs.map(([shape, digits]) => [Number(shape), mask(digits)]));
  [taken, barred] = [mask(facts().taken), mask(facts().barred)];
}

// A place is { shape, x, y }: an orientation, and the bottom left corner of its bounding box.
export const squaresOf = ({ shape, x, y }) => shapes[shape].cells.map(([dx, dy]) => [x + dx, y + dy]);
export const extent = (shape) =>
  [0, 1].map((axis) => 1 + Math.max(...shapes[shape].cells.map((cell) => cell[axis])));
export const notation = (place) => squaresOf(place).map(nameOf).join(",");
export const fits = ({ shape, x, y }) => Boolean((origins.get(shape) ?? 0n) & bit(x, y));

// Why a place does not fit.
export function fault(place) {
  const covered = squaresOf(place).reduce((mask, [x, y]) => mask | bit(x, y), 0n);
  if (covered & taken) return "overlap";
  if (covered & barred) return "edge";
  return "first" in facts() ? "start" : "corner";
}

export function placesFor(piece) {
  const places = [];
  for (const shape of origins.keys()) {
    if (shapes[shape].piece !== piece) continue;
    for (let y = 0; y < SIZE; y++) {
      for (let x = 0; x < SIZE; x++) if (fits({ shape, x, y })) places.push({ shape, x, y });
    }
  }
  return places;
}

// The place that covers exactly these squares, if a piece has that shape.
export function placeOn(squares) {
  const [x, y] = [0, 1].map((axis) => Math.min(...squares.map((square) => square[axis])));
  const key = (some) => some.map(nameOf).sort().join();
  const shape = shapes.findIndex((_, shape) => key(squaresOf({ shape, x, y })) === key(squares));
  return shape < 0 ? null : { shape, x, y };
}
