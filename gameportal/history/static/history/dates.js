// Tells the server the reader's time zone, and corrects the dates of a page that came without it.
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const cookie = `timezone=${timeZone}`;

if (!document.cookie.split("; ").includes(cookie)) {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no Cookie Store
  document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;
  const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });
  for (const time of document.querySelectorAll('time[datetime*="T"]')) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}
