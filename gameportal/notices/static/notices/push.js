// This device's Web Push. `data-push` on <html> has its state, by which the styles offer it.
import { advise, showFailure, submit } from "../portal/site.js";
import { store, stored } from "../portal/storage.js";

const root = document.documentElement;
const words = document.getElementById("advice").dataset;
const isSupported = "PushManager" in window && "serviceWorker" in navigator;
// Only Safari on a phone or a tablet has this, and it pushes only from the home screen.
const needsInstalling = navigator.standalone === false && !isSupported;
const manager = async () => (await navigator.serviceWorker.ready).pushManager;

function show(isOn) {
  if (!isSupported) root.dataset.push = needsInstalling ? "off" : "none";
  else root.dataset.push = isOn ? "on" : Notification.permission === "denied" ? "denied" : "off";
  root.toggleAttribute("data-push-declined", stored("pushDeclined") === document.body.dataset.player);
}

// The server is told again when anything that it keeps may have changed.
function summary({ endpoint }) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return [endpoint, root.lang, zone, new Date().toDateString()].join(" ");
}

async function tell(subscription) {
  const { endpoint, keys } = subscription.toJSON();
  const answer = await submit("/notices/push/start/", { endpoint, ...keys });
  if (answer.ok) store("push", summary(subscription));
  return answer;
}

async function subscribe() {
  const applicationServerKey = await (await fetch("/notices/push/key/")).text();
  return (await manager()).subscribe({ userVisibleOnly: true, applicationServerKey });
}

async function start() {
  if (needsInstalling) return advise(words.install);
  // Safari asks only during the press itself.
  const permission = await Notification.requestPermission();
  show(false);
  if (permission === "denied") return advise(words.denied);
  if (permission !== "granted") return;
  const subscription = await subscribe().catch(() => null);
  if (!subscription) return advise(words.unavailable);
  const answer = await tell(subscription);
  show(answer.ok);
  if (answer.status) advise(answer.ok ? words.started : answer.message);
  else showFailure();
}

async function stop() {
  if (!(await submit("/notices/push/stop/")).ok) return showFailure();
  store("pushDeclined", document.body.dataset.player);
  show(false);
  await (await (await manager()).getSubscription())?.unsubscribe();
}

function decline() {
  store("pushDeclined", document.body.dataset.player);
  show(false);
}

// The session says whether push is wanted, so whoever comes next does not inherit it.
async function follow(isWanted) {
  const current = await (await manager()).getSubscription();
  if (!isWanted) return current?.unsubscribe();
  const subscription = current ?? (await subscribe());
  if (stored("push") !== summary(subscription)) await tell(subscription);
}

// Whoever looks at a match needs no notification of it.
async function closeSeen() {
  const tag = location.pathname.match(/^\/m\/(\w+)\//)?.[1];
  if (!tag || document.hidden) return;
  for (const seen of await (await navigator.serviceWorker.ready).getNotifications({ tag })) seen.close();
}

document.addEventListener("click", ({ target }) =>
  ({ start, stop, decline })[target.closest("[data-do-push]")?.dataset.doPush]?.(),
);

const isGranted = isSupported && Notification.permission === "granted";
const isWanted = "pushes" in document.body.dataset;
show(isGranted && isWanted);
if (isGranted && "player" in document.body.dataset) {
  follow(isWanted).catch(() => show(false));
  closeSeen();
  document.addEventListener("visibilitychange", closeSeen);
}
