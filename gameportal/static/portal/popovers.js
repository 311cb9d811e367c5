// Safari 16 has no popovers. This gives it as much of them as the site uses.
const opened = () => [...document.querySelectorAll("[popover].open")];

function set(popover, isOpen) {
  if (popover.classList.contains("open") === isOpen) return;
  if (isOpen) for (const other of opened()) set(other, false);
  popover.classList.toggle("open", isOpen);
  popover.dispatchEvent(Object.assign(new Event("toggle"), { newState: isOpen ? "open" : "closed" }));
}

if (!HTMLElement.prototype.showPopover) {
  document.documentElement.classList.add("no-popovers");
  Object.assign(HTMLElement.prototype, {
    showPopover() {
      set(this, true);
    },
    hidePopover() {
      set(this, false);
    },
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[popovertarget]");
    const popover = document.getElementById(button?.getAttribute("popovertarget"));
    if (popover) set(popover, !popover.classList.contains("open"));
    else for (const other of opened()) set(other, other.contains(target));
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") for (const popover of opened()) set(popover, false);
  });
}
