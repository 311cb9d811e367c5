// Shows each phrase once beside its speaker's name, even if it was said while the reader was away.
import { store, stored } from "../portal/storage.js";

const KEY = "phrases-heard";
const REMEMBERED = 100;

const heard = new Set(stored(KEY));

function follow() {
  const news = [...document.querySelectorAll("#said li")].filter((line) => !heard.has(line.dataset.id));
  for (const line of news) {
    heard.add(line.dataset.id);
    const detail = { seat: Number(line.dataset.seat), text: line.textContent.trim() };
    if (!("quiet" in document.documentElement.dataset))
      document.dispatchEvent(new CustomEvent("table:say", { detail }));
  }
  if (news.length) store(KEY, [...heard].slice(-REMEMBERED));
}

document.addEventListener("htmx:wsAfterMessage", follow);
