// Mouse and touch. A mouse places on release; a finger drops, adjusts and confirms.
import { SIZE, extent, squaresOf } from "./board.js";
import * as hand from "./hand.js";

const { surface } = hand;
const stage = document.getElementById("stage");
const DRAG_PIXELS = 6;
const FINGER_CLEARANCE_PIXELS = 36;
const DOUBLE_CLICK_MILLISECONDS = 250;
const WHEEL_MILLISECONDS = 150;

let drag = null;
// After a click in the tray, the piece follows the mouse with no button down.
let follows = false;
let pendingClick;
let lastWheel = -Infinity;

function pointOf(event) {
  const { left, bottom, width } = surface.getBoundingClientRect();
  return [((event.clientX - left) * SIZE) / width, ((bottom - event.clientY) * SIZE) / width];
}

function aboveFinger(event) {
  const [x, y] = pointOf(event);
  const clearance = (FINGER_CLEARANCE_PIXELS * SIZE) / surface.clientWidth;
  const height = hand.place() ? extent(hand.place().shape)[1] : 3;
  return [x, y + clearance + height / 2];
}

// A piece that is grabbed keeps its offset from the pointer.
function grip(event) {
  const [x, y] = pointOf(event);
  const place = hand.place();
  const isOnPiece = place && squaresOf(place).some(([sx, sy]) => sx === Math.floor(x) && sy === Math.floor(y));
  return isOnPiece ? [hand.middleOf(place)[0] - x, hand.middleOf(place)[1] - y] : null;
}

function pickUpFrom(target) {
  const button = target.closest("[data-piece]");
  if (button) hand.pickUp(Number(button.dataset.piece));
  return button;
}

stage.addEventListener("pointerdown", (event) => {
  if (event.button || !event.isPrimary) return;
  clearTimeout(pendingClick);
  const fromTray = pickUpFrom(event.target);
  if (!fromTray && (event.target !== surface || hand.held() === null)) return;
  if (event.shiftKey) return hand.turn("right");
  const isMouse = event.pointerType === "mouse";
  drag = { start: event, isMouse, fromTray, offset: fromTray ? null : grip(event), moved: false };
  // An incoming move replaces the tray, which would end a touch that began there.
  if (!isMouse) surface.setPointerCapture(event.pointerId);
});

addEventListener("pointermove", (event) => {
  if (!drag) {
    if (follows && event.target === surface && hand.held() !== null) hand.moveTo(pointOf(event));
    return;
  }
  if (event.pointerId !== drag.start.pointerId) return;
  drag.moved ||= Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY) > DRAG_PIXELS;
  if (!drag.moved) return;
  const offset = drag.offset ?? [0, 0];
  hand.moveTo(drag.isMouse ? pointOf(event).map((along, axis) => along + offset[axis]) : aboveFinger(event));
});

addEventListener("pointerup", (event) => {
  if (event.pointerId !== drag?.start.pointerId) return;
  const { moved, isMouse, fromTray, offset } = drag;
  drag = null;
  if (hand.held() === null) return;
  if (moved) {
    follows = false;
    hand.drop();
    if (isMouse) hand.confirm();
  } else if (fromTray) {
    follows = isMouse;
    if (isMouse) hand.moveTo(null);
    else hand.ensureOnBoard();
  } else {
    if (!offset) hand.moveTo(pointOf(event));
    // The click may turn out to be half of a double click, which flips.
    if (isMouse) pendingClick = setTimeout(hand.confirm, DOUBLE_CLICK_MILLISECONDS);
    else if (!offset) hand.settle();
  }
});

addEventListener("pointercancel", () => {
  drag = null;
  hand.drop();
});

stage.addEventListener("dblclick", (event) => {
  clearTimeout(pendingClick);
  if (!event.shiftKey && event.target.closest("[data-piece], #surface")) hand.turn("flipped");
});

stage.addEventListener("wheel", (event) => {
  const isOverPiece = drag || pickUpFrom(event.target) || event.target === surface;
  if (!isOverPiece || hand.held() === null || event.ctrlKey) return;
  event.preventDefault();
  // A touchpad sends a stream of small steps.
  if (event.timeStamp - lastWheel < WHEEL_MILLISECONDS) return;
  lastWheel = event.timeStamp;
  hand.turn(event.deltaY < 0 ? "left" : "right");
}, { passive: false });
