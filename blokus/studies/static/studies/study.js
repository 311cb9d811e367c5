// Walks a study's tree, saves what its owner writes, and asks the engine about each position.
import { aroundPlacing, inTurn, send, table } from "../portal/board-page.js";
import { held } from "../blokus/hand.js";

const SAVE_MILLISECONDS = 700;
const RETRY_MILLISECONDS = 4000;
const PASSING_FAULTS = [0, 429, 502, 503, 504];
const FIRST_ASK_MILLISECONDS = 120;
const ASK_MILLISECONDS = 400;
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "up",
  ArrowDown: "down",
  Home: "first",
  End: "last",
};
const byId = (id) => document.getElementById(id);
const version = () => byId("tree").dataset.version;
const texts = () => [byId("note"), byId("title")].filter(Boolean);
const isUnsaved = () => texts().some((field) => field.value !== field.defaultValue);
let saveTimer;
let askTimer;
let wantsEngine = true;

// After another tab's change, the page catches up.
async function change(values) {
  if ((await send("POST", table().dataset.place, { ...values, version: version() })) === 409)
    await send("GET", table().dataset.here);
}

// Only the list is swapped, so that typing goes on. The server merges another tab's words.
async function save() {
  if (!isUnsaved()) return true;
  const [note, title] = texts();
  const values = {
    do: "write",
    note: note.value,
    note_was: note.defaultValue,
    line: byId("steps").dataset.line,
  };
  if (title.value !== title.defaultValue) values.title = title.value;
  // The line under the note tells of these, in place of a toast at every try.
  byId("stage").dataset.quiet = PASSING_FAULTS.join(" ");
  const status = await send("POST", table().dataset.place, values, { target: byId("tree") });
  delete byId("stage").dataset.quiet;
  const mayPass = PASSING_FAULTS.includes(status);
  byId("unsaved").hidden = !mayPass;
  if (mayPass) saveSoon(RETRY_MILLISECONDS);
  if (status !== 200) return false;

  const stored = byId("tree").dataset;
  const isTyping = note.value !== values.note;
  if (!isTyping && note.value !== stored.note) note.value = stored.note;
  note.defaultValue = isTyping ? values.note : note.value;
  title.defaultValue = values.title ?? title.defaultValue;
  document.querySelector(".state .name").textContent = stored.title;
  if (isUnsaved()) return save();
  // A move that another tab had deleted has come back under a new number.
  if (stored.written !== byId("steps").dataset.at) await whileLocked(() => visit(stored.written));
  markCurrent();
  return true;
}

function saveSoon(delay = SAVE_MILLISECONDS) {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => inTurn(save), delay);
}

// A step replaces the fields, and would take along whatever was typed on its way.
async function whileLocked(step) {
  const fields = texts();
  for (const field of fields) field.readOnly = true;
  try {
    return await step();
  } finally {
    for (const field of fields) field.readOnly = false;
  }
}

const savedFirst = async (step) => (await save()) && whileLocked(step);
const afterSaving = (step) => inTurn(() => savedFirst(step));
aroundPlacing(savedFirst);

function visit(node) {
  if (node !== byId("steps").dataset.at)
    return send("GET", location.pathname, { at: node, version: version() });
}

function markCurrent() {
  const tree = byId("tree");
  tree.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const link = tree.querySelector(`[data-node="${byId("steps").dataset.at}"]`);
  link.setAttribute("aria-current", "step");
  tree.scrollTop = link.offsetTop - tree.clientHeight / 2;
}

async function askEngine() {
  const panel = byId("engine");
  const answer = await fetch(panel.dataset.url).catch(() => null);
  const html = answer?.ok && (await answer.text());
  if (!panel.isConnected || !wantsEngine) return;
  const moves = html && new DOMParser().parseFromString(html, "text/html").body;
  if (moves && html !== panel.shown) {
    byId("sketches").replaceChildren(...moves.querySelector("svg").childNodes);
    panel.replaceChildren(moves.querySelector("div"));
    panel.shown = html;
  }
  if (answer?.status !== 404 && !panel.querySelector("[data-final]"))
    askTimer = setTimeout(askEngine, ASK_MILLISECONDS * (moves ? 1 : 10));
}

function followEngine() {
  clearTimeout(askTimer);
  byId("use-engine").checked = wantsEngine;
  byId("engine").hidden = !wantsEngine;
  byId("sketches").toggleAttribute("hidden", !wantsEngine);
  if (wantsEngine) askTimer = setTimeout(askEngine, FIRST_ASK_MILLISECONDS);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-node], [data-step], [data-change], [data-play]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const { node, step, change: name, play, question } = control.dataset;
  if (node || step) afterSaving(() => visit(node ?? byId("steps").dataset[step]));
  // A second click was meant for the position that the first has left.
  else if (event.detail < 2 && (!question || confirm(question)))
    afterSaving(() => change(play ? { action: play } : { do: name }));
});

document.addEventListener("keydown", (event) => {
  const isTaken =
    event.altKey ||
    event.metaKey ||
    held() !== null ||
    event.target.matches("input:not([type=checkbox]), select, textarea");
  if (!KEYS[event.key] || isTaken) return;
  event.preventDefault();
  afterSaving(() => visit(byId("steps").dataset[KEYS[event.key]]));
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "mark") afterSaving(() => change({ do: "mark", mark: target.value }));
  else if (target.id === "use-engine") {
    wantsEngine = target.checked;
    followEngine();
  } else if (texts().includes(target)) saveSoon();
});
// The field for a typed move is with the pieces.
document.addEventListener(
  "click",
  ({ target }) => target.closest("[data-focus]") && (document.querySelector("[value=pieces]").checked = true),
  true,
);
document.addEventListener("focusout", ({ target }) => texts().includes(target) && inTurn(save));
document.addEventListener("submit", (event) => {
  const { question } = event.target.dataset;
  if (question && !confirm(question)) event.preventDefault();
});
addEventListener("online", () => inTurn(save));
addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());

function follow() {
  markCurrent();
  followEngine();
}

document.addEventListener("table:changed", follow);
follow();
