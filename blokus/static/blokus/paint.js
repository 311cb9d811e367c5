// Draws the piece in hand, and says what there is to say about it.
import { usesKeyboard } from "../portal/keyboard.js";
import { tip } from "../portal/tips.js";
import * as board from "./board.js";

export const surface = document.getElementById("surface");
const verdict = document.getElementById("verdict");
const control = (name) => document.querySelector(`[data-do="${name}"]`);
const { shapes, SIZE } = board;
const hasMouse = matchMedia("(pointer: fine)").matches;

function trace(id, somewhere, drop = 0) {
  const path = document.getElementById(id);
  path.setAttribute("d", somewhere ? shapes[somewhere.shape].path : "");
  if (somewhere) path.setAttribute("transform", `translate(${10 * somewhere.x} ${drop - 10 * somewhere.y})`);
  return path;
}

function paintTray({ piece, turned, landed }) {
  for (const button of document.querySelectorAll("[data-piece]")) {
    const number = Number(button.dataset.piece);
    button.setAttribute("aria-pressed", number === piece);
    button.classList.toggle("sent", shapes[landed?.shape]?.piece === number);
    if (turned.has(number) && button.dataset.shape !== String(turned.get(number))) {
      const { path, centring } = shapes[(button.dataset.shape = turned.get(number))];
      button.firstElementChild.innerHTML = `<path d="${path}" transform="${centring}"/>`;
    }
  }
}

function advice({ piece, landed }, isOwnTurn) {
  const { near, order } = board.facts();
  const played = [...order].filter((seat) => seat === near).length;
  const isChoosing = isOwnTurn && piece === null && !landed;
  return tip(verdict, {
    start: isChoosing && !played,
    corners: isChoosing && played === 1,
    goal: isChoosing && played === 2,
    stuck: isChoosing && document.querySelector(".tray.own .stuck"),
    [hasMouse ? "mouse" : "touch"]: isOwnTurn && piece !== null && !usesKeyboard(),
  });
}

function judge(hand, places) {
  const words = verdict.dataset;
  const isOwnTurn = "mayPlace" in board.facts();
  const tipText = advice(hand, isOwnTurn);
  if (hand.piece !== null && !places.length) return ["misfits", words.nowhere];
  if (hand.here && !hand.isOffBoard && !hand.fits) return ["misfits", words[board.fault(hand.here)]];
  if (tipText) return ["tip", tipText];
  if (hand.fits) return ["fits", isOwnTurn ? words.fits : words.wait];
  return ["idle", isOwnTurn && hand.piece === null && !hand.landed ? words.idle : ""];
}

// `laid` is the hand, if its piece lies on the board.
export function say(tone, text, laid = null) {
  const squares = laid ? ` ${board.notation(laid.here)}` : "";
  if (verdict.textContent !== text + squares) {
    verdict.replaceChildren(
      Object.assign(document.createElement("span"), { textContent: text }),
      Object.assign(document.createElement("i"), { className: "unseen", textContent: squares }),
    );
  }
  verdict.className = `line prompt ${tone}`;
  // All that there is room for beside an offer.
  verdict.dataset.brief = laid ? verdict.dataset[laid.fits ? "yes" : "no"] : "";
}

export function paint(hand) {
  const { piece, here, isOffBoard } = hand;
  const places = board.placesFor(piece);
  const [tone, text] = judge(hand, places);
  say(tone, text, here && !isOffBoard ? hand : null);
  trace("held", here).setAttribute("class", isOffBoard ? "" : hand.fits ? "fits" : "misfits");
  trace("shadow", here, 0.7);
  trace("sent", hand.landed);
  const marks = hand.showsPlaces
    ? places.flatMap(board.squaresOf).map(([x, y]) => `M${10 * x + 5} ${10 * (SIZE - y) - 5}h0`)
    : [];
  document.getElementById("places").setAttribute("d", [...new Set(marks)].join(""));
  surface.className = `board tiles-${board.facts().near}${piece === null && !hand.landed ? "" : " holding"}`;
  for (const name of ["left", "right", "flip", "next"]) control(name).disabled = piece === null;
  control("places").setAttribute("aria-pressed", hand.showsPlaces);
  control("place").disabled = !hand.mayPlace;
  paintTray(hand);
}
