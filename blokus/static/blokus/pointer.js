// Mouse and touch. A mouse places on release; a finger drops, adjusts and confirms.
import { SIZE, extent, squaresOf } from "./board.js";
import * as hand from "./hand.js";
import { surface } from "./paint.js";

// How far a press may slip and still be a click. A mouse slips further within a double click.
const SLIP_PIXELS = { mouse: 14, other: 6 };
const FINGER_CLEARANCE_PIXELS = 36;
const SCREEN_EDGE_PIXELS = 24;
const DOUBLE_CLICK_MILLISECONDS = 750;
const WHEEL_MILLISECONDS = 150;

let drag = null;
// The last click, while it may yet turn out to be half of a double click, and the piece it landed.
let click = null;
// Where a click picked up a piece that lay on the board, until the mouse leaves that spot.
let pickedUpAt = null;
let lastWheel = -Infinity;

const isApart = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) >
  (SLIP_PIXELS[one.pointerType] ?? SLIP_PIXELS.other);
const pieceAt = (target) => Number(target.closest?.("[data-piece]")?.dataset.piece ?? Number.NaN);

function pointOf({ clientX, clientY }) {
  const { left, bottom, width } = surface.getBoundingClientRect();
  return [((clientX - left) * SIZE) / width, ((bottom - clientY) * SIZE) / width];
}

// Clear of the finger, except at the screen's lower edge, where the first row would be out of reach.
function aboveFinger({ clientX, clientY }) {
  const height = (hand.place() ? extent(hand.place().shape)[1] : 3) * (surface.clientWidth / SIZE);
  const lift = Math.min(
    FINGER_CLEARANCE_PIXELS + height / 2,
    Math.max(0, innerHeight - SCREEN_EDGE_PIXELS - clientY),
  );
  return pointOf({ clientX, clientY: clientY - lift });
}

function isOnPiece(event) {
  const [x, y] = pointOf(event).map(Math.floor);
  return Boolean(hand.place()) && squaresOf(hand.place()).some(([ownX, ownY]) => ownX === x && ownY === y);
}

// A piece keeps its offset from the pointer that grabs it. A finger may steer it from anywhere.
function grip(event, isMouse) {
  if (!hand.place() || (isMouse && !isOnPiece(event))) return null;
  return hand.middleOf(hand.place()).map((along, axis) => along - pointOf(event)[axis]);
}

// `how` is commit or refuse.
function endClick(how) {
  clearTimeout(click?.timer);
  click?.landing?.[how]();
  click = null;
}

function beginClick(event, landing = null) {
  click = { event, landing, timer: setTimeout(endClick, DOUBLE_CLICK_MILLISECONDS, "commit") };
}

addEventListener("pointerdown", (event) => {
  if (event.button || !event.isPrimary) return;
  const isSecond = Boolean(click) && !isApart(click.event, event);
  endClick(isSecond ? "refuse" : "commit");
  const number = pieceAt(event.target);
  const [fromTray, wasHeld] = [number >= 0, number === hand.held()];
  if (fromTray) hand.pickUp(number);
  else if (event.target !== surface || hand.held() === null) return;
  if (event.shiftKey) return hand.turn("right");
  const isMouse = event.pointerType === "mouse";
  drag = {
    start: event,
    isMouse,
    isSecond,
    fromTray,
    wasHeld,
    offset: fromTray ? null : grip(event, isMouse),
    moved: false,
  };
  // An incoming move replaces the tray, which would end a touch that began there.
  if (!isMouse) surface.setPointerCapture(event.pointerId);
});

addEventListener("pointermove", (event) => {
  if (click && isApart(click.event, event)) endClick("commit");
  if (pickedUpAt && isApart(pickedUpAt, event)) pickedUpAt = null;
  if (!drag) {
    if (pickedUpAt || click) return;
    if (hand.isFollowing() && event.target === surface) hand.moveTo(pointOf(event), true);
    return;
  }
  if (event.pointerId !== drag.start.pointerId || hand.held() === null) return;
  drag.moved ||= isApart(drag.start, event);
  if (!drag.moved) return;
  const { offset, isMouse } = drag;
  hand.moveTo(
    offset || isMouse
      ? pointOf(event).map((along, axis) => along + (offset?.[axis] ?? 0))
      : aboveFinger(event),
  );
});

// Only a click that sets a piece down plays it, and not until it is known to be no double click.
function clicked(event, { fromTray, isSecond, offset }) {
  if (isSecond || pickedUpAt) return hand.turn("flipped");
  if (fromTray) {
    hand.follow();
    beginClick(event);
  } else if (offset && !hand.isFollowing()) {
    hand.moveTo(hand.middleOf(hand.place()), true);
    pickedUpAt = event;
  } else {
    hand.moveTo(pointOf(event), hand.isFollowing());
    beginClick(event, hand.land());
  }
}

function tapped(event, { fromTray, wasHeld, isSecond }) {
  if (fromTray) return wasHeld ? hand.putBack() : hand.layWhereItFits();
  if (!isOnPiece(event)) return hand.tapAt(pointOf(event));
  if (isSecond) hand.turn("flipped");
  else beginClick(event);
}

addEventListener("pointerup", (event) => {
  if (event.pointerId !== drag?.start.pointerId) return;
  const ended = drag;
  drag = null;
  if (hand.held() === null) return;
  if (!ended.moved) return (ended.isMouse ? clicked : tapped)(event, ended);
  hand.drop();
  const isOverBoard = pointOf(event).every((along) => along >= 0 && along <= SIZE);
  if (ended.isMouse && (isOverBoard || !ended.fromTray)) hand.confirm();
});

addEventListener("pointercancel", () => {
  drag = null;
  hand.drop();
});

document.querySelector("main").addEventListener(
  "wheel",
  (event) => {
    if (event.ctrlKey) return;
    const isOverTray = !drag && pieceAt(event.target) >= 0;
    if (isOverTray) hand.pickUp(pieceAt(event.target));
    if (!(drag || isOverTray || event.target === surface) || hand.held() === null) return;
    event.preventDefault();
    // A touchpad sends a stream of small steps.
    if (event.timeStamp - lastWheel < WHEEL_MILLISECONDS) return;
    lastWheel = event.timeStamp;
    hand.turn(event.deltaY < 0 ? "left" : "right");
  },
  { passive: false },
);
