// Keeps the page's socket alive, says when it is not, and learns the server's time from it.
const SIGNED_OUT = 4401;
const OUTDATED = 4426;
const TOO_MANY = 4429;
const NEVER = 2 ** 31 - 1;
const PING_EVERY = 10000;
const PATIENCE = 5000;

const offline = document.getElementById("offline");
let wrapper;
let current;
let pingedAt = null;
let heardAt = Date.now();
let failures = 0;
let isLeaving = false;
let isReopening = false;
let offset = Number(document.body.dataset.now) - Date.now();

export const serverNow = () => Date.now() + offset;

const retryDelay = (tries) => Math.min(250 * 2 ** tries, 2000) * (0.75 + Math.random() / 2);
htmx.config.wsReconnectDelay = () => NEVER;

const isServerUp = () =>
  fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).then(
    ({ ok }) => ok,
    () => false,
  );

// Firefox waits longer after each failed handshake, up to a minute. So we knock first.
async function reopen(socketWrapper, atOnce = false) {
  if (isReopening) return;
  isReopening = true;
  let tries = failures;
  const pause = () => new Promise((resolve) => setTimeout(resolve, retryDelay(tries++)));
  if (!atOnce) await pause();
  while (!(await isServerUp())) {
    offline.hidden = isLeaving;
    await pause();
  }
  isReopening = false;
  socketWrapper.reconnect();
}

// Returns whether the socket was there to take it.
export function send(command, { evenInDoubt = false } = {}) {
  const isUp = current?.readyState === WebSocket.OPEN && (offline.hidden || evenInDoubt);
  if (isUp) current.send(JSON.stringify(command));
  return isUp;
}

function ping() {
  if (current?.readyState !== WebSocket.OPEN || pingedAt) return;
  const sentAt = (pingedAt = Date.now());
  current.send("ping");
  setTimeout(() => {
    if (pingedAt !== sentAt) return;
    offline.hidden = false;
    replaceDeadSocket();
  }, PATIENCE);
}

// A page that has slept does not wait to find out whether its socket lived.
function wake() {
  const hasSlept = Date.now() - heardAt > PING_EVERY + 2 * PATIENCE;
  if (hasSlept && !document.hidden && current?.readyState === WebSocket.OPEN) replaceDeadSocket();
}

// After a sleep or a change of network, a socket can look open and carry nothing.
function replaceDeadSocket() {
  current.onclose = null;
  pingedAt = null;
  current.close();
  reopen(wrapper, true);
}

// A refused handshake looks like an outage. The page itself can tell them apart.
async function reloadIfRefused() {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.status === 403 || answer?.status === 404) location.reload();
}

document.addEventListener("htmx:wsOpen", ({ detail }) => {
  [wrapper, current] = [detail.socketWrapper, detail.event.target];
  [failures, pingedAt, heardAt, offline.hidden] = [0, null, Date.now(), true];
  document.body.dataset.connected = "";
  ping();
});

document.addEventListener("htmx:wsClose", ({ detail }) => {
  const { code } = detail.event;
  pingedAt = null;
  delete document.body.dataset.connected;
  if (code === SIGNED_OUT) {
    // The tab that signs in or out is on its way elsewhere, and the cookie may not be here yet.
    setTimeout(() => isLeaving || location.reload(), 500);
  } else if (code === OUTDATED) {
    location.reload();
  } else if (code === TOO_MANY) {
    document.getElementById("crowded").hidden = false;
  } else {
    offline.hidden = isLeaving;
    reopen(detail.socketWrapper);
    if (++failures % 4 === 0) reloadIfRefused();
  }
});

document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  if (!detail.message.startsWith('<i id="pulse"') || !pingedAt) return;
  // An answer that waited through a sleep says nothing of the time.
  if (Date.now() - pingedAt > PATIENCE) return;
  heardAt = Date.now();
  offset = Number(document.getElementById("pulse").dataset.now) - (pingedAt + heardAt) / 2;
  pingedAt = null;
});

setInterval(ping, PING_EVERY);
setInterval(wake, 1000);
document.addEventListener("visibilitychange", () => {
  wake();
  ping();
});
document.addEventListener("submit", ({ target }) => (isLeaving = target.method === "post"));
addEventListener("online", () => {
  offline.hidden = current?.readyState === WebSocket.OPEN || !current;
  ping();
});
addEventListener("offline", () => (offline.hidden = false));
// A page restored by the Back button has stale content and a closed socket.
addEventListener("pageshow", ({ persisted }) => persisted && wrapper && location.reload());
