// Tells the server which presses are the same wish: see web/once.py.
const REPEAT_MILLISECONDS = 2000;
let lastPress = {};

const random = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

// Whoever comes back to a page and presses again means it.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  lastPress = {};
  for (const field of document.getElementsByName("once")) field.value = random();
});

document.addEventListener("submit", ({ target }) => {
  if (target.elements.once) target.elements.once.value ||= random();
});

// A button that stays on its page may be pressed again in earnest, once its answer has been seen.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!detail.elt.hasAttribute("hx-post")) return;
  const wish = `${detail.path} ${new URLSearchParams(detail.formData)}`;
  if (wish !== lastPress.wish || Date.now() > lastPress.until) lastPress = { wish, once: random() };
  detail.parameters.once = lastPress.once;
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  const isAnswered = xhr.status && !xhr.getResponseHeader("HX-Redirect");
  if (isAnswered && requestConfig.parameters.once === lastPress.once)
    lastPress.until = Date.now() + REPEAT_MILLISECONDS;
});
