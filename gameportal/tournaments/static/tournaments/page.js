// Marks the reader's row, takes them to their board, and fits the boards on a projector.
import { stayAwake } from "../portal/awake.js";
import { store, stored } from "../portal/storage.js";

function followPlace() {
  const { entrant, go } = document.getElementById("place")?.dataset ?? {};
  if (!entrant) return;
  document.querySelector(`#standings [data-entrant="${entrant}"]`)?.setAttribute("aria-current", "true");
  // Only once for each game, so that a player can look at the standings during it.
  if (go && stored("board") !== go) {
    store("board", go);
    location.assign(go);
  }
}

// The two names and the padding, as a share of a board's width.
const NAMES_HEIGHT = 0.3;

function fitBoards() {
  const boards = document.getElementById("boards");
  const count = boards?.childElementCount;
  if (!count) return;
  const { width, height } = boards.querySelector("svg").viewBox.baseVal;
  const shape = height / width + NAMES_HEIGHT;
  // Not `clientWidth`, which may be rounded up, and then a row would wrap.
  const room = boards.getBoundingClientRect();
  const size = (columns) => Math.min(room.width / columns, room.height / Math.ceil(count / columns) / shape);
  const sizes = Array.from({ length: count }, (_, index) => size(index + 1));
  boards.style.setProperty("--size", `${Math.floor(Math.max(...sizes))}px`);
}

let focusedId;
document.addEventListener("htmx:wsBeforeMessage", () => (focusedId = document.activeElement.id));
document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
  followPlace();
  if (!detail.message.startsWith("<a ")) fitBoards();
});
addEventListener("resize", fitBoards);
document.querySelector("[data-print]")?.addEventListener("click", () => print());
followPlace();

// The suggested number of rounds is filled in, until the organiser types one.
const suggest = document.getElementById("suggest");
const rounds = document.getElementById("id_rounds");
rounds?.addEventListener("input", () => (suggest.dataset.typed = ""));
suggest?.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!("typed" in suggest.dataset)) delete detail.parameters.rounds;
});
document.getElementById("plan")?.addEventListener("htmx:afterSwap", ({ target }) => {
  const { suggested } = target.querySelector("[data-suggested]")?.dataset ?? {};
  if (suggested && !("typed" in suggest.dataset)) rounds.value = suggested;
});

// A phone that dozes off would miss its round.
stayAwake(Boolean(document.querySelector("#place[data-entrant], .projector")));
