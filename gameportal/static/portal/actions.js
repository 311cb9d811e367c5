// Sends what the player does. The result comes back through the socket.
import { clearToastLater, showFailure } from "./site.js";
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

function request(url, values, quiet) {
  const source = Object.assign(document.createElement("i"), { hidden: true });
  source.dataset.quiet = quiet.join(" ");
  document.body.append(source);
  return new Promise((resolve) => {
    source.addEventListener("htmx:afterRequest", ({ detail }) => resolve(detail.xhr.status));
    htmx.ajax("POST", url, { source, values, swap: "none" }).catch(() => {});
  }).finally(() => source.remove());
}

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

// Sending again is safe: the server refuses a ply that it has already passed.
async function sendByPost(path, values, isRepeat, seat) {
  const quiet = [...TRANSIENT, STALE];
  const url = `${seatUrl(seat)}${path}/`;
  let status = await request(url, values, isRepeat ? quiet : TRANSIENT);
  for (let retry = 0; retry < RETRIES && TRANSIENT.includes(status); retry++) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    if (path === "act" && table().dataset.ply !== values.ply) return true;
    status = await request(url, values, quiet);
  }
  if (TRANSIENT.includes(status)) showFailure();
  return status === 204;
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

export const post = (path, seat) => oncePerPly(path, (ply) => sendByPost(path, { ply }, false, seat));

export const act = (action) =>
  oncePerPly("act", async (ply) => {
    const attempt = sendBySocket(action, ply);
    return (await attempt) ?? sendByPost("act", { action, ply }, attempt !== null);
  });
