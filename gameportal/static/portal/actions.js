// Sends what the player does. The result comes back through the socket.
import * as outbox from "./outbox.js";
import { clearToastLater, showToast, submit } from "./site.js";
import { send } from "./socket.js";

const TRANSIENT = [0, 502, 503, 504];
const STALE = 409;
const RETRIES = 15;
const SOCKET_PATIENCE = 3000;
const stage = document.getElementById("stage");
const underWay = new Map();

export const table = () => document.getElementById("table");

// When two share a device, the table's near seat follows the turn, and the page's does not.
const seatUrl = (seat = table().dataset.near) => stage.dataset.url.replace(/\d\/$/, `${seat}/`);

// True once the table has moved on, false if refused, and null if the socket gave no answer.
function sendBySocket(action, ply) {
  if (seatUrl() !== stage.dataset.url || !send({ action, ply: Number(ply) })) return null;
  const listening = new AbortController();
  return new Promise((resolve) => {
    const on = (name, listener) => document.addEventListener(name, listener, { signal: listening.signal });
    on("table:changed", () => table().dataset.ply !== ply && resolve(true));
    on("htmx:wsClose", () => resolve(null));
    on("htmx:oobBeforeSwap", (event) => {
      const code = event.detail.fragment.querySelector("[data-refusal]")?.dataset.refusal;
      if (code === "unavailable") {
        event.preventDefault();
        resolve(null);
      } else if (code) {
        clearToastLater();
        resolve(false);
      }
    });
    setTimeout(resolve, SOCKET_PATIENCE, null);
  }).finally(() => listening.abort());
}

// A repeat that finds the deed done is refused, which is no news.
async function sendByPost(url, values) {
  let answer = await submit(url, values);
  const isRepeat = TRANSIENT.includes(answer.status);
  for (let retry = 0; retry < RETRIES && TRANSIENT.includes(answer.status); retry++) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    answer = await submit(url, values);
  }
  if (!answer.ok && !(isRepeat && answer.status === STALE)) showToast(answer.message);
  return answer.ok;
}

async function oncePerPly(path, deliver) {
  const { ply } = table().dataset;
  const key = `${path} ${ply}`;
  if (underWay.has(key)) return false;
  underWay.set(
    key,
    deliver(ply).finally(() => underWay.delete(key)),
  );
  return underWay.get(key);
}

export const settled = () => Promise.all(underWay.values());

export const post = (path, seat) =>
  oncePerPly(path, (ply) => sendByPost(`${seatUrl(seat)}${path}/`, { ply }));

export const act = (action) =>
  oncePerPly("act", async (ply) => {
    const [url, move] = [`${seatUrl()}act/`, { action, ply, seen: table().dataset.version }];
    // A move from before a reload goes first.
    if (outbox.deliveryTo(url)) {
      await outbox.deliveryTo(url);
      if (table().dataset.ply !== ply) return false;
    }
    outbox.keep(url, move);
    const attempt = sendBySocket(action, ply);
    const isPlayed = await attempt;
    if (isPlayed === null) return outbox.deliver(url, move, attempt !== null);
    outbox.drop(url, move);
    return isPlayed;
  });
