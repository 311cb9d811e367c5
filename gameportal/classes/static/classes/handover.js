// When a device changes hands, the browser forgets the last player too.
import { erase, storedKeys } from "../portal/storage.js";

document.addEventListener("submit", ({ target }) => {
  if (target.matches("[data-hands-over]")) storedKeys().forEach(erase);
});

// A card's link is its secret, so the Back button must not lead the next pupil to it.
const shownAt = document.querySelector("[data-shown-at]")?.dataset.shownAt;
if (shownAt) history.replaceState(null, "", shownAt);
