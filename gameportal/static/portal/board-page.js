// A position with no match behind it. The server draws each step, and says in `#table` which address
// shows it again (`data-here`) and where an action is sent (`data-place`).
import { usesKeyboard } from "./keyboard.js";

const ASK_MILLISECONDS = 400;
const SETTLE_MILLISECONDS = 450;
const stage = document.getElementById("stage");
export const table = () => document.getElementById("table");
const board = () => table().dataset.position;
let steps = Promise.resolve();
let wrapPlacing = (step) => step();
let addressTimer;

// One step at a time, so that each starts from what the last one left.
export const inTurn = (step) => (steps = steps.then(step).catch(() => false));

// Returns the answer's status, or 0 if there was none.
export async function send(method, url, values = {}, options = {}) {
  let status = 0;
  const note = ({ target, detail }) => target === stage && (status = detail.xhr.status);
  stage.addEventListener("htmx:afterRequest", note);
  const before = table();
  const [focused, pieces] = [document.activeElement, board()];
  // With no time to settle, no tap can fall between the new board and `table:changed`.
  await htmx
    .ajax(method, url, { source: stage, target: before, swap: "outerHTML settle:0ms", values, ...options })
    .catch(() => {});
  stage.removeEventListener("htmx:afterRequest", note);
  if (table() !== before) follow(focused, pieces);
  return status;
}

// The second half of a double tap was meant for the button that stood there before.
function settle() {
  const buttons = stage.querySelector(".onward");
  buttons?.classList.add("settling");
  setTimeout(() => buttons?.classList.remove("settling"), SETTLE_MILLISECONDS);
}

function follow(focused, before) {
  settle();
  // Safari throws if the address changes too often, as it would under a held arrow key.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", table().dataset.here), 320);
  document.querySelector("#menu [name=next]").value = table().dataset.here;
  table().classList.toggle("animated", board() !== before);
  document.getElementById("announcer").textContent = stage.querySelector(".brief").textContent;
  const isLost = document.activeElement === document.body || !document.activeElement.getClientRects().length;
  if (isLost && usesKeyboard()) {
    const same = document.getElementById(focused.id);
    const main = [".onward .primary", "#squares [tabindex='0']"]
      .map((each) => stage.querySelector(each))
      .find(Boolean);
    (same?.offsetParent ? same : main)?.focus({
      preventScroll: true,
    });
  }
  document.dispatchEvent(new CustomEvent("table:changed", { detail: { moved: 1 } }));
  askAgain();
}

// While the worker's answer is due.
function askAgain() {
  const waiting = stage.querySelector("[data-ask-again]");
  if (!waiting) return;
  const ask = async () =>
    waiting.isConnected && [0, 503].includes(await send("POST", table().dataset.here)) && askAgain();
  setTimeout(() => inTurn(ask), ASK_MILLISECONDS);
}

// For a page that must do something first. `wrapper` takes the step, and may leave it untaken.
export const aroundPlacing = (wrapper) => (wrapPlacing = wrapper);

document.addEventListener("table:act", ({ detail }) => {
  const order = board();
  // An earlier step that was still under way may have left the position.
  const place = () => board() === order && send("POST", table().dataset.place, { action: detail.action });
  inTurn(async () => (await wrapPlacing(place)) === 200 || detail.refuse?.());
});

stage.addEventListener("click", (event) => {
  const control = event.target.closest("[data-visit], [data-send]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const values = { [control.name]: control.value };
  inTurn(() => (control.href ? send("GET", control.href) : send("POST", control.dataset.send, values)));
});

settle();
askAgain();
