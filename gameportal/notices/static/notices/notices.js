// Says, with a sound and in the tab's title, that a notice has come. Nothing opens by itself.
import { play } from "../portal/sounds.js";
import { flagTitle } from "../portal/title.js";

const bell = () => document.getElementById("bell");
const isAtTable = location.pathname.includes("/seat/");
let known = Number(bell().dataset.latest ?? 0);
let shown;

function follow() {
  if (bell() === shown) return;
  shown = bell();
  const { latest = 0, text } = shown.dataset;
  if (document.getElementById("call")?.pathname === location.pathname)
    document.getElementById("call").remove();
  const call = document.getElementById("call");
  if (Number(latest) > known) {
    play(call ? "start" : "turn");
    document.getElementById("announcer").textContent = text;
  }
  known = Math.max(known, Number(latest));
  flagTitle("notices", call?.getAttribute("aria-label") ?? text);
  const next = [...shown.querySelectorAll(".next-match")].find((link) => link.pathname !== location.pathname);
  if (next) next.hidden = !isAtTable;
  // Someone who is in the lobby is there for this.
  if (call && location.pathname === "/" && !document.hidden) location.assign(call.href);
}

document.addEventListener("htmx:wsAfterMessage", follow);
document.addEventListener("visibilitychange", () => {
  shown = null;
  follow();
});
follow();
