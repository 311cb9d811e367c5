// Steps through a finished match. Each position is fetched from its own URL.
import { announce } from "./announcer.js";

const AUTOPLAY_MILLISECONDS = 1200;
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
const stage = document.getElementById("stage");
const slider = document.getElementById("slider");
const log = document.getElementById("log");
const autoplay = document.getElementById("autoplay");
const table = () => document.getElementById("table");
const last = Number(slider.max);
let wanted = Number(table().dataset.ply);
let isLoading = false;
// The list does not scroll away from under a finger.
let isPointingAtList = false;
let timer = null;
let addressTimer;
let addressChanges = [];

// Safari throws at the hundredth change of address in 30 s, which scrubbing would pass.
function showAddress(url) {
  clearTimeout(addressTimer);
  addressChanges = addressChanges.filter((moment) => Date.now() - moment < 30000);
  const change = () => {
    addressChanges.push(Date.now());
    history.replaceState(null, "", url);
  };
  if (addressChanges.length < 30) change();
  else addressTimer = setTimeout(change, 500);
  document.querySelector("#menu [name=next]").value = url;
}

export function go(where) {
  const named = { first: 0, back: wanted - 1, forward: wanted + 1, last };
  wanted = Math.min(Math.max(named[where] ?? Number(where), 0), last);
  slider.value = wanted;
  catchUp();
}

// One request at a time, so that dragging the slider skips positions and none arrives late.
async function catchUp() {
  const before = table();
  if (isLoading || wanted === Number(before.dataset.ply)) return;
  isLoading = true;
  const url = `${stage.dataset.url}at/${wanted}/${location.search}`;
  await htmx.ajax("GET", url, { source: stage, target: before, swap: "outerHTML" }).catch(() => {});
  isLoading = false;
  if (table() === before) {
    // The slider goes back to the position that is on show.
    setAutoplay(false);
    slider.value = wanted = Number(before.dataset.ply);
    return;
  }
  showAddress(url);
  table().classList.toggle("animated", table().dataset.ply - before.dataset.ply === 1);
  announce(before, table());
  followPosition();
  catchUp();
}

function reveal(line) {
  const list = stage.querySelector(".scroller");
  list.scrollTop = (line?.offsetTop ?? 0) - list.clientHeight / 2;
}

function followPosition() {
  const { ply } = table().dataset;
  for (const name of ["href", "action"]) {
    for (const element of stage.querySelectorAll(`#actions [data-${name}]`)) {
      element[name] = element.dataset[name].replace("{ply}", ply);
    }
  }
  stage.querySelector(".moves [aria-current]")?.removeAttribute("aria-current");
  const move = stage.querySelector(`.moves [data-go="${ply}"]`);
  move?.setAttribute("aria-current", "step");
  if (!isPointingAtList) reveal(move?.parentElement);
  document.dispatchEvent(new CustomEvent("table:changed", { detail: { moved: 1 } }));
}

function setAutoplay(isOn) {
  clearInterval(timer);
  timer = isOn
    ? setInterval(() => (wanted < last ? go("forward") : setAutoplay(false)), AUTOPLAY_MILLISECONDS)
    : null;
  autoplay.setAttribute("aria-pressed", isOn);
  isPointingAtList = false;
  if (isOn) go(wanted === last ? "first" : "forward");
}

function steer(event, where) {
  event.preventDefault();
  setAutoplay(false);
  isPointingAtList = event.type === "click" && Boolean(event.target.closest(".moves"));
  if (isPointingAtList && stage.querySelector(".opener").offsetParent) log.hidePopover();
  go(where);
}

autoplay.addEventListener("click", () => setAutoplay(!timer));
slider.addEventListener("input", (event) => steer(event, slider.value));
stage.addEventListener("click", (event) => {
  const control = event.target.closest("[data-go]");
  if (control && !event.ctrlKey && !event.metaKey) steer(event, control.dataset.go);
});
document.addEventListener("keydown", (event) => {
  const isTaken = event.altKey || event.metaKey || event.target.matches("select, [type=range]");
  if (KEYS[event.key] && !isTaken) steer(event, KEYS[event.key]);
});
followPosition();
new ResizeObserver(() => reveal(stage.querySelector(".moves [aria-current]")?.parentElement)).observe(log);
