// Wires the buttons and the keys to the piece in hand. Whoever swaps the board raises `table:changed`.
import * as board from "./board.js";
import * as hand from "./hand.js";
import { surface } from "./paint.js";
import "./pointer.js";
import "./typed-move.js";

function turn(way) {
  hand.turn(way);
  hand.settle();
}

const COMMANDS = {
  left: () => turn("left"),
  right: () => turn("right"),
  flip: () => turn("flipped"),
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
    hand.layWhereItFits();
    surface.focus({ preventScroll: true });
  }
});

document.addEventListener("keydown", (event) => {
  const isForOthers =
    event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea, dialog");
  if (isForOthers || hand.held() === null) return;
  const isOnBoard = event.target === surface;
  const confirms = ["Enter", " "].includes(event.key) && (isOnBoard || event.target === document.body);
  const command = confirms ? hand.confirm : KEYS[event.key.toLowerCase()];
  if (!command) return;
  event.preventDefault();
  command();
  if (isOnBoard && hand.held() === null)
    document.querySelector("[data-piece]:not(.sent, :has(.stuck))")?.focus();
});

function takeHint() {
  const { hint } = board.facts();
  const places = [...document.querySelectorAll("[data-piece]")].flatMap((button) =>
    board.placesFor(Number(button.dataset.piece)),
  );
  hand.lay(places.find((place) => board.notation(place) === hint));
  surface.focus({ preventScroll: true });
}

function follow(moved) {
  hand.followBoard(moved);
  const { hint } = board.facts();
  if (hint && hint !== shownHint) takeHint();
  shownHint = hint;
}

document.addEventListener("blokus:square", ({ detail: [x, y] }) => {
  if (hand.held() === null) return;
  hand.layOver([x + 0.5, y + 0.5]);
  surface.focus({ preventScroll: true });
});
document.addEventListener("table:hint", () => shownHint && takeHint());
document.addEventListener("table:changed", ({ detail }) => follow(detail.moved));
follow(0);
