// Moves that the server has not confirmed. They are kept on the device, and any page sends them.
import { advise, showToast, submit } from "./site.js";
import { erase, store, stored, storedKeys } from "./storage.js";

const PREFIX = "unsent ";
// A 200 is some network's own sign-in page.
const TRY_AGAIN = [0, 200, 408, 429];
const OUR_FAULT = 500;
// A move that the server always fails at must not hold up every other.
const MOST_FAULTS = 20;
const PAUSE = 1500;
const { player } = document.body.dataset;
const deliveries = new Map();
const waiting = new Set();

export const keep = (url, move) => store(PREFIX + url, { ...move, player });

// Another tab may have kept a later move since.
export function drop(url, move) {
  if (stored(PREFIX + url)?.seen === move.seen) erase(PREFIX + url);
}

export const deliveryTo = (url) => deliveries.get(url);

function showWaiting(url, isWaiting) {
  waiting[isWaiting ? "add" : "delete"](url);
  document.getElementById("unsent").hidden = !waiting.size;
}

async function tellUnplayed(table, why) {
  const { unplayed, toTable } = document.getElementById("advice").dataset;
  const isElsewhere = location.pathname !== table;
  const isPressed = await advise(`${unplayed} ${why}`, isElsewhere && toTable);
  if (isPressed && isElsewhere) location.assign(table);
}

// Sending again is safe: by `seen`, the server tells a repeat from a move that comes too late.
async function send(url, { action, ply, seen }, isLate) {
  const attempt = () => submit(url, { action, ply, seen });
  showWaiting(url, isLate);
  let answer = await attempt();
  let faults = 0;
  const isPassing = ({ status }) =>
    status === OUR_FAULT ? ++faults < MOST_FAULTS : status > OUR_FAULT || TRY_AGAIN.includes(status);
  while (isPassing(answer)) {
    showWaiting(url, (isLate = true));
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    answer = await attempt();
  }
  drop(url, { seen });
  showWaiting(url, false);
  if (!answer.ok && isLate) tellUnplayed(url.replace(/act\/$/, ""), answer.message);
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
for (const key of player === undefined ? [] : storedKeys().filter((k) => k.startsWith(PREFIX))) {
  const url = key.slice(PREFIX.length);
  const move = stored(key);
  if (move?.player === player) deliver(url, move, true);
  else erase(key);
}
