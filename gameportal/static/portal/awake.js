// Keeps the screen on. Browsers offer this only over HTTPS, and let go whenever the page is hidden.
let isWanted = false;
let lock;

function follow() {
  lock?.then((held) => held?.release());
  lock = isWanted && !document.hidden ? navigator.wakeLock?.request().catch(() => {}) : null;
}

export function stayAwake(wish) {
  if (wish === isWanted) return;
  isWanted = wish;
  follow();
}

document.addEventListener("visibilitychange", follow);
