// Says, with a sound and in the tab's title, that a notice or a turn has come.
import "./push.js";
import { play } from "../portal/sounds.js";
import { flagTitle } from "../portal/title.js";

const TO_SEE_THE_RESULT = 3000;
const byId = (id) => document.getElementById(id);
// The table at which the reader sits has its own sounds.
const turnsElsewhere = () =>
  byId("turns").dataset.count - Boolean(document.querySelector(".live[data-slow] [data-own-turn]"));
let known = Number(byId("bell").dataset.latest ?? 0);
let turns = turnsElsewhere();
let shown;
let leaving;

function follow() {
  if (byId("bell") === shown) return;
  shown = byId("bell");
  const { latest = 0, text } = shown.dataset;
  const call = byId("call");
  const count = turnsElsewhere() > 0 ? byId("turns").getAttribute("aria-label") : "";
  if (Number(latest) > known || turnsElsewhere() > turns) {
    play(call ? "start" : "turn");
    byId("announcer").textContent = Number(latest) > known ? text : count;
  }
  [known, turns] = [Math.max(known, Number(latest)), Math.max(0, turnsElsewhere())];
  flagTitle("notices", text || call?.querySelector("b").textContent || count);
  if (!call?.matches("[data-new]") || document.hidden || !isWaitingFor(call)) return;
  const pause = document.querySelector(".result.fresh") ? TO_SEE_THE_RESULT : 0;
  clearTimeout(leaving);
  leaving = setTimeout(() => location.assign(call.href), pause);
}

// Someone in the lobby is there for this. So is a pupil, or an entrant who is only looking on.
function isWaitingFor(call) {
  const isPlaying = byId("stage")?.dataset.seat && byId("table").dataset.status === "playing";
  const isOnlooker = location.pathname.startsWith("/m/")
    ? !isPlaying
    : document.querySelector("[data-awaits-round], [data-pupil]");
  return location.pathname === "/" || (call.dataset.origin === "tournament" && isOnlooker);
}

document.addEventListener("htmx:wsAfterMessage", follow);
document.addEventListener("visibilitychange", () => {
  shown = null;
  follow();
});
follow();
