// Shows moments in the reader's own time, and counts down. The server learns the zone from a cookie.
import { serverNow } from "./socket.js";

const NEAR_SECONDS = 600;
const DAYS_WITH_A_NAME = 6;
const { lang } = document.documentElement;
// The browser's own variant knows whether a day has 12 hours or 24.
const language = navigator.language.startsWith(lang) ? navigator.language : lang;
const relative = new Intl.RelativeTimeFormat(language);
const [date, hour] = [
  { day: "numeric", month: "short" },
  { hour: "numeric", minute: "2-digit" },
];
const twoDigits = (number) => String(number).padStart(2, "0");

export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function asClock(milliseconds) {
  const seconds = Math.floor(Math.max(0, milliseconds) / 1000);
  const [hours, minutes] = [3600, 60].map((unit) => Math.floor(seconds / unit));
  return `${hours ? `${hours}:${twoDigits(minutes % 60)}` : minutes}:${twoDigits(seconds % 60)}`;
}

function inWords(moment, style) {
  const seconds = Math.max(0, Math.round((moment - serverNow()) / 1000));
  const format = (parts) => moment.toLocaleString(language, parts);
  if (style === "short")
    return format(seconds > DAYS_WITH_A_NAME * 86400 ? date : { weekday: "short", ...hour });
  if (seconds > NEAR_SECONDS) return format({ weekday: "short", ...date, ...hour });
  return seconds > 90
    ? relative.format(Math.round(seconds / 60), "minute")
    : relative.format(seconds, "second");
}

function show() {
  for (const time of document.querySelectorAll("[data-moment]"))
    write(time, inWords(new Date(time.dateTime), time.dataset.moment));
  for (const countdown of document.querySelectorAll("[data-until]"))
    write(countdown, asClock(countdown.dataset.until - serverNow()));
}

const cookie = `timezone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
if (!document.cookie.split("; ").includes(cookie)) {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no Cookie Store
  document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;
  for (const time of document.querySelectorAll('time[datetime*="T"]'))
    write(time, new Date(time.dateTime).toLocaleDateString(language, { dateStyle: "medium" }));
}

show();
setInterval(show, 500);
document.addEventListener("htmx:wsAfterMessage", show);
