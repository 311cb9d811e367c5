// Tells screen readers what has changed. A live region inside the swapped table would be lost.
const sentences = (table) =>
  [...table.querySelectorAll(".description"), ...table.querySelectorAll("[data-announce]")].map((element) =>
    element.textContent.trim().replace(/\.?$/, "."),
  );

export function announce(before, after) {
  const known = before.dataset.ply === after.dataset.ply ? sentences(before) : [];
  const news = sentences(after).filter((sentence) => !known.includes(sentence));
  if (news.length) document.getElementById("announcer").textContent = news.join(" ");
}
