// The piece in hand: which it is, where it lies, and how it is drawn.
import { act, table } from "../portal/actions.js";
import * as board from "./board.js";

export const surface = document.getElementById("surface");
const verdict = document.getElementById("verdict");
const control = (name) => document.querySelector(`[data-do="${name}"]`);
const { shapes, SIZE } = board;

// How each piece was last turned, so that it stays so in the tray.
const turned = new Map();
// The piece's middle, in squares from the board's bottom left. Null while it is in the tray.
let middle = null;
let piece = null;
let isOffBoard = false;
let showsPlaces = false;
let sent = null;

export const held = () => piece;
const shapeOf = (number) => turned.get(number) ?? shapes.findIndex((shape) => shape.piece === number);

export function place() {
  if (piece === null || !middle) return null;
  const shape = shapeOf(piece);
  const [x, y] = board.extent(shape).map((length, axis) => {
    const corner = middle[axis] - length / 2;
    return isOffBoard ? corner : Math.min(Math.max(Math.round(corner), 0), SIZE - length);
  });
  return { shape, x, y };
}

export const fits = () => place() && !isOffBoard && board.fits(place());

export function middleOf({ shape, x, y }) {
  const [width, height] = board.extent(shape);
  return [x + width / 2, y + height / 2];
}

export function pickUp(number) {
  piece = number;
  draw();
}

export function putBack() {
  [piece, middle] = [null, null];
  draw();
}

export function moveTo(point) {
  middle = point;
  isOffBoard = Boolean(point) && point.some((along) => along < -1 || along > SIZE + 1);
  draw();
}

// Dropped beside the board, it returns to the tray but stays chosen.
export function drop() {
  if (isOffBoard) moveTo(null);
}

export function lay(somewhere) {
  piece = shapes[somewhere.shape].piece;
  turned.set(piece, somewhere.shape);
  moveTo(middleOf(somewhere));
}

export function ensureOnBoard() {
  if (!middle) moveTo([SIZE / 2, SIZE / 2]);
}

export function nudge(dx, dy) {
  ensureOnBoard();
  const [x, y] = middleOf(place());
  moveTo([x + dx, y + dy]);
}

// `way` is right, left or flipped.
export function turn(way) {
  if (piece === null) return;
  turned.set(piece, shapes[shapeOf(piece)][way]);
  draw();
}

export function togglePlaces() {
  showsPlaces = !showsPlaces;
  draw();
}

export function nextPlace() {
  const places = board.placesFor(piece);
  const here = place() && places.map(board.notation).indexOf(board.notation(place()));
  if (places.length) lay(places[((here ?? -1) + 1) % places.length]);
}

// A finger is less exact than a square, so a tap settles on a place close by that fits.
export function settle() {
  const here = place();
  const distance = ({ x, y }) => Math.hypot(x - here.x, y - here.y);
  const near = board.placesFor(piece).filter((other) => other.shape === here.shape && distance(other) < 1.5);
  if (near.length) lay(near.sort((a, b) => distance(a) - distance(b))[0]);
}

const mayPlace = () => fits() && "ownTurn" in table().dataset && !sent;

// The piece lands at once. If the server refuses, it comes back to the hand.
export async function confirm() {
  if (!mayPlace()) return;
  const attempt = (sent = place());
  putBack();
  if (!(await act(board.notation(attempt))) && sent === attempt) {
    sent = null;
    lay(attempt);
  }
}

export function followTable(moved) {
  board.read();
  if (moved) sent = null;
  if (piece !== null && !document.getElementById(`pick-${piece}`)) putBack();
  draw();
}

function trace(id, somewhere) {
  const path = document.getElementById(id);
  path.setAttribute("d", somewhere ? shapes[somewhere.shape].path : "");
  if (somewhere) path.setAttribute("transform", `translate(${10 * somewhere.x} ${-10 * somewhere.y})`);
  return path;
}

function drawTray() {
  for (const button of document.querySelectorAll("[data-piece]")) {
    const number = Number(button.dataset.piece);
    button.setAttribute("aria-pressed", number === piece);
    button.classList.toggle("sent", shapes[sent?.shape]?.piece === number);
    if (turned.has(number) && button.dataset.shape !== String(turned.get(number))) {
      const { path, centring } = shapes[(button.dataset.shape = turned.get(number))];
      button.firstElementChild.innerHTML = `<path d="${path}" transform="${centring}"/>`;
    }
  }
}

function judge(here, places) {
  if (piece !== null && !places.length) return ["misfits", surface.dataset.nowhere];
  if (!here || isOffBoard) return ["", verdict.dataset.idle];
  if (!fits()) return ["misfits", board.fault(here)];
  return ["fits", "ownTurn" in table().dataset ? surface.dataset.fits : surface.dataset.wait];
}

function draw() {
  const here = place();
  const places = board.placesFor(piece);
  const [tone, text] = judge(here, places);
  const squares = here && !isOffBoard ? ` ${board.notation(here)}` : "";
  if (verdict.textContent !== text + squares) {
    verdict.replaceChildren(text, Object.assign(document.createElement("span"), { className: "unseen", textContent: squares }));
  }
  verdict.className = tone;
  trace("held", here).setAttribute("class", tone);
  trace("sent", sent);
  const marks = showsPlaces ? places.flatMap(board.squaresOf).map(([x, y]) => `M${10 * x + 5} ${10 * (SIZE - y) - 5}h0`) : [];
  document.getElementById("places").setAttribute("d", [...new Set(marks)].join(""));
  surface.classList.toggle("holding", piece !== null);
  for (const name of ["left", "right", "flip", "next"]) control(name).disabled = piece === null;
  control("places").setAttribute("aria-pressed", showsPlaces);
  control("place").disabled = !mayPlace();
  drawTray();
}
