// What every page needs: htmx's set-up, the toast, and copy buttons.
import "./once.js";
import "./popovers.js";
import "./socket.js";

const toast = document.getElementById("toast");
const TOAST_MILLISECONDS = 6000;
const POST_PATIENCE = 8000;
let toastTimer;

export function clearToastLater() {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, TOAST_MILLISECONDS);
}

export const clearToast = () => toast.replaceChildren();

export function showToast(text) {
  toast.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  clearToastLater();
}

export const showFailure = () => showToast(document.body.dataset.failed);

// Signing in changes the token under other tabs, so it is read afresh each time.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];

// Resolves to whether its button was pressed.
export function advise(text, label) {
  const dialog = document.getElementById("advice");
  dialog.querySelector("p").textContent = text;
  dialog.querySelector("button").textContent = label || dialog.dataset.ok;
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
  );
}

// A POST whose caller shows the outcome. The status is 0 if no answer came.
export async function submit(url, values = {}) {
  try {
    const answer = await fetch(url, {
      method: "POST",
      body: new URLSearchParams(values),
      headers: { "X-CSRFToken": csrfToken(), "HX-Request": "true" },
      signal: AbortSignal.timeout(POST_PATIENCE),
    });
    const { body } = new DOMParser().parseFromString(await answer.text(), "text/html");
    const message = answer.headers.has("HX-Retarget")
      ? body.textContent.trim()
      : document.body.dataset.failed;
    return { ok: answer.status === 204, status: answer.status, message };
  } catch {
    return { ok: false, status: 0, message: document.body.dataset.failed };
  }
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
});

document.addEventListener("submit", ({ target }) => {
  const field = target.elements.csrfmiddlewaretoken;
  if (field) field.value = csrfToken() ?? field.value;
});

// htmx ignores error answers. Ours name the toast as their target; a proxy's do not.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status < 400) return;
  const quiet = detail.requestConfig.elt.dataset.quiet?.split(" ") ?? [];
  const isQuiet = quiet.includes(String(detail.xhr.status));
  detail.isError = false;
  detail.shouldSwap = !isQuiet && Boolean(detail.xhr.getResponseHeader("HX-Retarget"));
  if (detail.shouldSwap) clearToastLater();
  else if (!isQuiet) showFailure();
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ target }) => target.dataset.quiet || showFailure());
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  await copy(source?.value ?? source?.textContent ?? location.href);
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = label), 1500);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-focus]");
  button?.closest("[popover]").hidePopover();
  document.getElementById(button?.dataset.focus)?.focus();
});

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // The clipboard API is missing over plain HTTP, as on a home network.
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    document.body.append(field);
    field.select();
    document.execCommand("copy");
    field.remove();
  }
}

for (const element of document.querySelectorAll("[data-shown-on]")) {
  document.addEventListener(element.dataset.shownOn, () => (element.hidden = false));
}

for (const message of document.querySelectorAll(".message")) {
  setTimeout(() => message.remove(), 2 * TOAST_MILLISECONDS);
}
