// Shows each moment in the reader's own time, and counts down to one that is near.
import { serverNow } from "../portal/socket.js";

const NEAR_SECONDS = 600;
const language = document.documentElement.lang;
const relative = new Intl.RelativeTimeFormat(language);
const absolute = new Intl.DateTimeFormat(language, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

function show() {
  for (const element of document.querySelectorAll("[data-moment]")) {
    const moment = Number(element.dataset.moment);
    const seconds = Math.max(0, Math.round((moment - serverNow()) / 1000));
    if (seconds > NEAR_SECONDS) element.textContent = absolute.format(moment);
    else if (seconds > 90) element.textContent = relative.format(Math.round(seconds / 60), "minute");
    else element.textContent = relative.format(seconds, "second");
  }
}

show();
setInterval(show, 1000);
document.addEventListener("htmx:wsAfterMessage", show);
