// Shows the server's clocks and who is connected. It decides nothing.
import { table } from "./actions.js";
import { guard } from "./buttons.js";
import { serverNow } from "./socket.js";
import { play } from "./sounds.js";
import { asClock, write } from "./times.js";

const words = document.getElementById("stage").dataset;
const LOW = 10000;
const hasRung = new Set();

function formatted(milliseconds) {
  const hours = Math.floor(milliseconds / 3600000);
  if (hours >= 24) return `${Math.floor(hours / 24)}${words.day} ${hours % 24}h`;
  const tenths = milliseconds < LOW ? `.${Math.floor(Math.max(0, milliseconds) / 100) % 10}` : "";
  return asClock(milliseconds) + tenths;
}

// Once each time that one's own clock falls low.
function ring(clock, isLow) {
  const { seat } = clock.closest(".bar").dataset;
  if (!isLow) hasRung.delete(seat);
  if (!isLow || hasRung.has(seat) || !clock.matches("[data-own-turn] .near [data-running]")) return;
  hasRung.add(seat);
  if ("bell" in document.documentElement.dataset) play("bell");
}

export function tick() {
  const now = serverNow();
  const readAt = Number(table().dataset.clockReadAt);
  for (const clock of document.querySelectorAll(".clock")) {
    const left = clock.dataset.left - ("running" in clock.dataset ? Math.max(0, now - readAt) : 0);
    write(clock, formatted(left));
    clock.classList.toggle("low", left < LOW);
    ring(clock, left < LOW);
  }

  // For each seat: nothing while it is connected, otherwise when it was last seen.
  const lastSeen = document.getElementById("presence").dataset.away.split(",");
  for (const label of document.querySelectorAll(".presence")) {
    const { seat } = label.closest(".bar").dataset;
    write(label, seat === words.seat ? "" : lastSeen[seat] ? words.away : words.connected);
    label.title = label.textContent;
    label.classList.toggle("away", Boolean(lastSeen[seat]));
  }
  const claim = document.getElementById("claim");
  const left = lastSeen[1 - words.seat];
  const { claimAt, claimAfter } = table().dataset;
  const mayClaim =
    now >= Number(claimAt) || (Boolean(left) && now >= Math.max(left, readAt) + Number(claimAfter));
  if (mayClaim && claim.hidden) guard(claim);
  claim.hidden = !mayClaim;
}

setInterval(tick, 100);
tick();
