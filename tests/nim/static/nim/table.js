document.addEventListener("click", ({ target }) => {
  const detail = { action: target.dataset.take };
  if (detail.action) document.dispatchEvent(new CustomEvent("table:act", { detail }));
});
