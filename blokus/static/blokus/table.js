// Wires the buttons, the keys and the server's updates to the piece in hand.
import * as board from "./board.js";
import * as hand from "./hand.js";
import "./pointer.js";

const COMMANDS = {
  left: () => hand.turn("left"),
  right: () => hand.turn("right"),
  flip: () => hand.turn("flipped"),
  places: hand.togglePlaces,
  next: hand.nextPlace,
  place: hand.confirm,
};
const KEYS = {
  e: COMMANDS.left,
  r: COMMANDS.right,
  f: COMMANDS.flip,
  s: COMMANDS.places,
  n: COMMANDS.next,
  arrowleft: () => hand.nudge(-1, 0),
  arrowright: () => hand.nudge(1, 0),
  arrowup: () => hand.nudge(0, 1),
  arrowdown: () => hand.nudge(0, -1),
  escape: hand.putBack,
};
let shownHint = "";

document.addEventListener("click", ({ target, detail: clicks }) => {
  COMMANDS[target.closest("[data-do]")?.dataset.do]?.();
  const button = target.closest("[data-piece]");
  // A click made with the keyboard counts no clicks.
  if (button && !clicks) {
    hand.pickUp(Number(button.dataset.piece));
    hand.ensureOnBoard();
    hand.surface.focus({ preventScroll: true });
  }
});

document.addEventListener("keydown", (event) => {
  const isForOthers = event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, dialog");
  if (isForOthers || hand.held() === null) return;
  const isOnBoard = event.target === hand.surface;
  const confirms = ["Enter", " "].includes(event.key) && (isOnBoard || event.target === document.body);
  const command = confirms ? hand.confirm : KEYS[event.key.toLowerCase()];
  if (!command) return;
  event.preventDefault();
  command();
  if (isOnBoard && hand.held() === null) document.querySelector("[data-piece]:not(.stuck, .sent)")?.focus();
});

function takeHint() {
  const { hint } = document.getElementById("board").dataset;
  if (hint && hint !== shownHint) {
    const places = [...document.querySelectorAll("[data-piece]")].flatMap((button) => board.placesFor(Number(button.dataset.piece)));
    hand.lay(places.find((place) => board.notation(place) === hint));
  }
  shownHint = hint;
}

function follow(moved) {
  hand.followTable(moved);
  takeHint();
}

document.addEventListener("table:changed", ({ detail }) => follow(detail.moved));
follow(0);
