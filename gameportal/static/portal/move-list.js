// The move list and the terms. A frame carries only the last action, so a gap fetches them whole.
const RETRY_MILLISECONDS = 2000;
const stage = document.getElementById("stage");
const log = document.getElementById("log");
const list = log.querySelector("ol");
let isStale = false;
let isLoading = false;

const cast = (table) =>
  [...table.querySelectorAll(".player > :first-child")].map((name) => name.textContent) +
  ("rated" in table.dataset);

function showEnd() {
  list.parentElement.scrollTop = list.scrollHeight;
}

async function load() {
  isStale = true;
  if (isLoading) return;
  isLoading = true;
  while (isStale) {
    isStale = false;
    const html = await fetch(`${stage.dataset.url}log/`)
      .then((answer) => answer.ok && answer.text())
      .catch(() => null);
    if (html) {
      htmx.swap(list, html, { swapStyle: "innerHTML" });
    } else {
      isStale = true;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
  isLoading = false;
  showEnd();
}

export function followList(before, after) {
  const moved = after.dataset.ply - before.dataset.ply;
  const hasGap = after.dataset.version - before.dataset.version > 1;
  if (isLoading || hasGap || moved < 0 || cast(after) !== cast(before)) return load();
  if (!moved) return;
  list.append(...after.querySelector(".latest").cloneNode(true).children);
  showEnd();
}

// It has no size until it is opened.
new ResizeObserver(showEnd).observe(log);
if (Number(document.getElementById("table").dataset.ply)) load();
