// The buttons around a table: which are enabled, and what a press sends.
import { post, settled, table } from "./actions.js";
import { showToast } from "./site.js";

const FRAME_PATIENCE = 3000;
// A button that has just appeared ignores a finger that was already on its way.
const ARRIVAL_MILLISECONDS = 700;
const stage = document.getElementById("stage");
let takebacks = Promise.resolve();
let withdrawn = null;

const isAllowed = (name) => table().dataset.allowed.split(" ").includes(name);
const ownOffer = (element) => element.querySelector(".offer[data-own]")?.dataset.kind;

function enable() {
  for (const button of stage.querySelectorAll("[data-needs]"))
    button.disabled = !isAllowed(button.dataset.needs);
  const abort = document.getElementById("do-abort");
  if (abort) abort.hidden = abort.disabled;
}

export function guard(element) {
  element.classList.add("arriving");
  setTimeout(() => element.classList.remove("arriving"), ARRIVAL_MILLISECONDS);
}

export function followButtons(before, after) {
  enable();
  for (const selector of [".result", ".offer", ".curtain"]) {
    const [was, is] = [before, after].map((element) => element.querySelector(selector));
    if (is && (was?.textContent !== is.textContent || was.matches(".arriving"))) guard(is);
  }
  const kind = ownOffer(before);
  if (!kind || ownOffer(after) === kind) return;
  const moved = after.dataset.ply - before.dataset.ply;
  const isGranted =
    after.dataset.status !== before.dataset.status || moved < 0 || after.querySelector("#rematch");
  const isOutplayed = moved > 0 && "ownTurn" in before.dataset;
  if (!isGranted && !isOutplayed && withdrawn !== kind) showToast(stage.getAttribute(`data-no-${kind}`));
  withdrawn = null;
}

// Resolves to the seat that means it, or to "".
function ask(question) {
  const dialog = document.getElementById("question");
  dialog.querySelector("h2").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

// Each press waits to see the last one's result, so that three presses undo three moves.
async function takeBack() {
  await settled();
  if (!isAllowed("takeback")) return;
  const { ply } = table().dataset;
  if (!(await post("takeback/offer"))) return;
  const isDone = () => Number(table().dataset.ply) < ply || ownOffer(table());
  const giveUpAt = Date.now() + FRAME_PATIENCE;
  while (!isDone() && Date.now() < giveUpAt) await new Promise((resolve) => setTimeout(resolve, 30));
}

stage.addEventListener("click", async ({ target, detail: clicks }) => {
  const button = target.closest("[data-post]");
  if (!button) return;
  const { post: path, question } = button.dataset;
  if (button.id === "do-takeback") takebacks = takebacks.then(takeBack);
  if (button.id === "do-takeback" || clicks > 1) return;
  if (button.id === "do-withdraw") withdrawn = ownOffer(table());
  if (button.id === "do-hint") document.dispatchEvent(new CustomEvent("table:hint"));
  button.closest("[popover]")?.hidePopover();
  const seat = question ? await ask(question) : button.closest("[data-for-seat]")?.dataset.forSeat;
  if (seat !== "") post(path, seat);
});

enable();
