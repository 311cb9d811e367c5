// The piece in hand: which it is and where it lies. It knows no match: placing raises
// `table:act`, with the `action` and a `refuse()` that returns the piece to the hand.
import * as board from "./board.js";
import { paint } from "./paint.js";

const { shapes, SIZE } = board;
// How each piece was last turned, so that it stays so in the tray.
const turned = new Map();
// The piece's middle, in squares from the board's bottom left. Null while it is in the tray.
let middle = null;
let piece = null;
let isOffBoard = false;
let showsPlaces = false;
// After a click in the tray, the piece follows the mouse with no button down.
let follows = false;
// A piece that is shown as placed, and that the board does not have yet.
let landed = null;

export const held = () => piece;
export const isFollowing = () => follows;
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

const fits = () => Boolean(place()) && !isOffBoard && board.fits(place());
const mayPlace = () => fits() && "mayPlace" in board.facts() && !landed;
const draw = () =>
  paint({
    piece,
    turned,
    landed,
    showsPlaces,
    isOffBoard,
    here: place(),
    fits: fits(),
    mayPlace: mayPlace(),
  });

export function middleOf({ shape, x, y }) {
  const [width, height] = board.extent(shape);
  return [x + width / 2, y + height / 2];
}

function distance(somewhere, [x, y]) {
  const [ownX, ownY] = middleOf(somewhere);
  return Math.hypot(ownX - x, ownY - y);
}

// Of the places, the nearest that needs no turning, or else the nearest.
function layNearest(places, point) {
  const unturned = places.filter(({ shape }) => shape === shapeOf(piece));
  const [best] = (unturned.length ? unturned : places).sort(
    (a, b) => distance(a, point) - distance(b, point),
  );
  if (best) lay(best);
  return Boolean(best);
}

export function pickUp(number) {
  if (number === piece) return;
  [piece, middle, follows] = [number, null, false];
  draw();
}

export function follow() {
  [middle, follows] = [null, true];
  draw();
}

export function putBack() {
  [piece, middle, follows, isOffBoard] = [null, null, false, false];
  draw();
}

export function moveTo(point, keepsFollowing = false) {
  [middle, follows] = [point, keepsFollowing];
  isOffBoard = point.some((along) => along < -1 || along > SIZE + 1);
  draw();
}

export function drop() {
  if (isOffBoard) putBack();
}

export function lay(somewhere) {
  piece = shapes[somewhere.shape].piece;
  turned.set(piece, somewhere.shape);
  moveTo(middleOf(somewhere));
}

export function layWhereItFits() {
  if (!middle) layNearest(board.placesFor(piece), [SIZE / 2, SIZE / 2]);
}

export function nudge(dx, dy) {
  if (!middle) return layWhereItFits();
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

// A finger is less exact than a square, so the piece settles on a place close by that fits.
export function settle() {
  if (!middle || follows || fits()) return fits();
  const isNear = (other) => other.shape === shapeOf(piece) && distance(other, middle) < 1.6;
  return layNearest(board.placesFor(piece).filter(isNear), middle);
}

// Turns the piece so that it fits and covers the point's square, or leaves it there to show why not.
export function layOver(point) {
  moveTo(point);
  const covers = (other) =>
    board.squaresOf(other).some(([x, y]) => x === Math.floor(point[0]) && y === Math.floor(point[1]));
  layNearest(board.placesFor(piece).filter(covers), point);
}

export function tapAt(point) {
  moveTo(point);
  if (!settle()) layOver(point);
}

// Shows the piece as placed. Returns how to go through with it or take it up again, or null.
export function land() {
  if (!mayPlace()) return null;
  const attempt = (landed = place());
  const [point, wasFollowing] = [middle, follows];
  putBack();
  function refuse() {
    if (landed !== attempt) return;
    [landed, piece] = [null, shapes[attempt.shape].piece];
    moveTo(point, wasFollowing);
  }
  function commit() {
    if (landed === attempt)
      document.dispatchEvent(
        new CustomEvent("table:act", { detail: { action: board.notation(attempt), refuse } }),
      );
  }
  return { commit, refuse };
}

export const confirm = () => land()?.commit();

let near = null;

export function followBoard(moved) {
  board.read();
  if (moved) landed = null;
  const hasChangedSides = near !== board.facts().near;
  near = board.facts().near;
  if (hasChangedSides) turned.clear();
  if (hasChangedSides || !document.getElementById(`pick-${piece}`)) putBack();
  else draw();
}
