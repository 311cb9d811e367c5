// Moves that the server has not confirmed. They are kept on the device, and any page sends them.
import { advise, showToast, submit } from "./site.js";

const PREFIX = "unsent ";
const TRY_AGAIN = [0, 200, 408, 429, 502, 503, 504];
const PAUSE = 1500;
const { player } = document.body.dataset;
const deliveries = new Map();
const waiting = new Set();

const read = (url) => JSON.parse(localStorage.getItem(PREFIX + url));

export const keep = (url, move) => localStorage.setItem(PREFIX + url, JSON.stringify({ ...move, player }));

// Another tab may have kept a later move since.
export function drop(url, move) {
  if (read(url)?.seen === move.seen) localStorage.removeItem(PREFIX + url);
}

export const deliveryTo = (url) => deliveries.get(url);

function showWaiting(url, isWaiting) {
  waiting[isWaiting ? "add" : "delete"](url);
  document.getElementById("unsent").hidden = !waiting.size;
}

// Sending again is safe: by `seen`, the server tells a repeat from a move that comes too late.
async function send(url, { action, ply, seen }, isLate) {
  const attempt = () => submit(url, { action, ply, seen });
  showWaiting(url, isLate);
  let answer = await attempt();
  while (TRY_AGAIN.includes(answer.status)) {
    showWaiting(url, (isLate = true));
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    answer = await attempt();
  }
  drop(url, { seen });
  showWaiting(url, false);
  if (!answer.ok && isLate) advise(`${document.getElementById("advice").dataset.unplayed} ${answer.message}`);
  else if (!answer.ok) showToast(answer.message);
  return answer.ok;
}

// Resolves to whether the move was played, however long that takes.
export function deliver(url, move, isLate) {
  const delivery = send(url, move, isLate).finally(
    () => deliveries.get(url) === delivery && deliveries.delete(url),
  );
  deliveries.set(url, delivery);
  return delivery;
}

// A move may name a hidden card, so nobody else's is left. An error page may not know who is here.
for (const key of player === undefined ? [] : Object.keys(localStorage).filter((k) => k.startsWith(PREFIX))) {
  const url = key.slice(PREFIX.length);
  const move = read(url);
  if (move.player === player) deliver(url, move, true);
  else localStorage.removeItem(key);
}
