// Around each swap of the table. Games listen for `table:changed`.
import { table } from "./actions.js";
import { announce } from "./announcer.js";
import { tick } from "./clocks.js";
import { play } from "./sounds.js";
import { flagTitle } from "./title.js";

const stage = document.getElementById("stage");
const log = document.querySelector("#log ol");
let before;
let focusedId;

const isOwnTurn = (element) => "ownTurn" in element.dataset;

document.addEventListener("htmx:wsBeforeMessage", (event) => {
  const version = event.detail.message.match(/<div id="table"[^>]* data-version="(\d+)"/)?.[1];
  if (version && Number(version) <= Number(table().dataset.version)) event.preventDefault();
  before = table();
  focusedId = before.contains(document.activeElement) ? document.activeElement.id : null;
});

document.addEventListener("htmx:wsAfterMessage", () => {
  const after = table();
  if (after === before) return;
  const moved = after.dataset.ply - before.dataset.ply;
  after.classList.toggle("animated", moved > 0);
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
  document.dispatchEvent(new CustomEvent("table:changed", { detail: { moved } }));
  tick();
  showTurnInTitle();
  announce(before, after);
  sound(after, moved);
  if (moved) extendLog(after);
  const rematch = after.querySelector("#rematch");
  if (rematch && stage.dataset.seat && !before.querySelector("#rematch")) location.assign(rematch.href);
});

function showTurnInTitle() {
  const headline = table().querySelector(".headline").textContent;
  flagTitle("turn", isOwnTurn(table()) ? `● ${headline}` : "");
}

function sound(after, moved) {
  if (after.dataset.status !== before.dataset.status) play(after.dataset.status === "over" ? "end" : "start");
  else if (moved) play(isOwnTurn(after) && !isOwnTurn(before) ? "turn" : "move");
}

function showLogEnd() {
  log.parentElement.scrollTop = log.scrollHeight;
}

async function loadLog() {
  await htmx.ajax("GET", `${stage.dataset.url}log/`, { source: log, target: log }).catch(() => {});
  showLogEnd();
}

// The table carries only the last action. After a gap or a takeback, the whole log is fetched.
function extendLog(after) {
  const deed = after.querySelector(".deed");
  if (!deed || log.children.length !== after.dataset.ply - 1) return loadLog();
  const line = document.createElement("li");
  line.dataset.seat = deed.dataset.seat;
  line.append(...deed.cloneNode(true).childNodes);
  log.append(line);
  showLogEnd();
}

showTurnInTitle();
if (Number(table().dataset.ply)) loadLog();
