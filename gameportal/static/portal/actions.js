// Sends what the player does. The result comes back through the socket.
import { showFailure } from "./site.js";

const TRANSIENT = [0, 502, 503, 504];
const STALE = 409;
const RETRIES = 15;
const stage = document.getElementById("stage");
const underWay = new Set();

export const table = () => document.getElementById("table");

function request(path, values, quiet) {
  const source = Object.assign(document.createElement("i"), { hidden: true });
  source.dataset.quiet = quiet.join(" ");
  document.body.append(source);
  return new Promise((resolve) => {
    source.addEventListener("htmx:afterRequest", ({ detail }) => resolve(detail.xhr.status));
    htmx.ajax("POST", `${stage.dataset.url}${path}/`, { source, values, swap: "none" }).catch(() => {});
  }).finally(() => source.remove());
}

// Resending is safe: the server refuses a ply that it has already passed.
export async function post(path, values = {}) {
  const { ply } = table().dataset;
  const key = `${path} ${ply}`;
  if (underWay.has(key)) return false;
  underWay.add(key);
  let status = await request(path, { ...values, ply }, TRANSIENT);
  for (let retry = 0; retry < RETRIES && TRANSIENT.includes(status); retry++) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    status = await request(path, { ...values, ply }, [...TRANSIENT, STALE]);
  }
  underWay.delete(key);
  if (TRANSIENT.includes(status)) showFailure();
  return status === 204;
}

export const act = (action) => post("act", { action });

function confirmed(question) {
  const dialog = document.getElementById("question");
  dialog.querySelector("h2").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

document.addEventListener("click", async ({ target, detail: clicks }) => {
  const button = target.closest("[data-post]");
  if (!button || clicks > 1) return;
  if (!button.dataset.question || (await confirmed(button.dataset.question))) post(button.dataset.post);
});
