// Around each swap of the table. Games listen for `table:changed`.
import { act, table } from "./actions.js";
import { announce } from "./announcer.js";
import { stayAwake } from "./awake.js";
import { followButtons } from "./buttons.js";
import { tick } from "./clocks.js";
import { usesKeyboard } from "./keyboard.js";
import { followList } from "./move-list.js";
import { clearToast, showToast } from "./site.js";
import { send } from "./socket.js";
import { play } from "./sounds.js";
import { flagTitle } from "./title.js";

const SAYING_MILLISECONDS = 6000;
const stage = document.getElementById("stage");
const sayings = new Map();
let before;
let focusedId;

const isOwnTurn = (element) => "ownTurn" in element.dataset;

// A frame can be older than the page that it arrives at.
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const version = event.detail.fragment.querySelector("#table")?.dataset.version;
  if (version && Number(version) <= Number(table().dataset.version)) event.preventDefault();
});

document.addEventListener("htmx:wsBeforeMessage", () => {
  before = table();
  focusedId = before.contains(document.activeElement) ? document.activeElement.id : null;
});

document.addEventListener("htmx:wsAfterMessage", () => {
  const after = table();
  if (after === before) return;
  const moved = after.dataset.ply - before.dataset.ply;
  after.classList.toggle("animated", moved > 0);
  // The device is about to change hands.
  if (after.dataset.near !== before.dataset.near || after.querySelector(".offer"))
    delete stage.dataset.lifted;
  // What was said about the match as it stood is no longer news.
  const isNewOffer = after.querySelector(".offer") && !before.querySelector(".offer");
  if (isNewOffer || after.dataset.status !== before.dataset.status) clearToast();
  const hasBegun = before.dataset.status === "waiting" && after.dataset.status === "playing";
  if (hasBegun && "rated" in before.dataset && !("rated" in after.dataset)) showToast(stage.dataset.unrated);
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
  followButtons(before, after);
  followList(before, after);
  document.dispatchEvent(new CustomEvent("table:changed", { detail: { moved } }));
  if (focusedId) keepFocusNear();
  tick();
  showSayings();
  showTurnInTitle();
  followScreen();
  announce(before, after);
  sound(after, moved);
  const rematch = after.querySelector("#rematch");
  if (rematch && stage.dataset.seat && !before.querySelector("#rematch")) location.assign(rematch.href);
});

// Any feature may show one short line beside a player's name.
document.addEventListener("table:say", ({ detail: { seat, text } }) => {
  const key = String(seat);
  clearTimeout(sayings.get(key)?.timer);
  sayings.set(key, {
    text,
    timer: setTimeout(() => sayings.delete(key) && showSayings(), SAYING_MILLISECONDS),
  });
  showSayings();
  const name = stage.querySelector(`.bar[data-seat="${key}"] .player > *`).textContent;
  document.getElementById("announcer").textContent = `${name}: ${text}`;
});

// The curtain rises for one seat, so it is down again the moment that the turn passes.
stage.addEventListener("click", ({ target }) => {
  if (target.id !== "lift") return;
  stage.dataset.lifted = table().dataset.near;
  document.dispatchEvent(new CustomEvent("table:changed", { detail: { moved: 0 } }));
});

// The button that had the focus may have gone, as Decline does.
function keepFocusNear() {
  if (document.activeElement !== document.body || !usesKeyboard()) return;
  const near = [".result .primary", ".result .button", ".own button", "#end-turn:enabled"];
  near
    .map((selector) => stage.querySelector(selector))
    .find(Boolean)
    ?.focus({ preventScroll: true });
}

function showSayings() {
  for (const bar of stage.querySelectorAll(".bar")) {
    bar.querySelector(".said").textContent = sayings.get(bar.dataset.seat)?.text ?? "";
  }
}

function showTurnInTitle() {
  flagTitle("turn", isOwnTurn(table()) ? `● ${table().querySelector(".headline").textContent}` : "");
}

function sound(after, moved) {
  if (after.dataset.status === before.dataset.status) {
    if (moved) play(isOwnTurn(after) && !isOwnTurn(before) ? "turn" : "move");
  } else if (after.dataset.status === "over") {
    after.querySelector(".result").classList.add("fresh");
    play(after.querySelector(".result.won") ? "won" : "end");
  } else {
    play("start");
  }
}

const followScreen = () => stayAwake("quick" in stage.dataset && table().dataset.status !== "over");

// Whoever is not looking is notified.
const tellLooking = () => stage.dataset.seat && send({ looking: !document.hidden }, { evenInDoubt: true });
document.addEventListener("visibilitychange", tellLooking);
document.addEventListener("htmx:wsOpen", tellLooking);

showTurnInTitle();
followScreen();

document.addEventListener("table:act", async ({ detail }) => (await act(detail.action)) || detail.refuse?.());
