// After a moment with the result, a tournament's player goes back to the standings.
import { store } from "../portal/storage.js";

const LINGER_MILLISECONDS = 5000;

const onward = () => document.getElementById("onward");
let isLeaving = Boolean(onward());

document.addEventListener("table:changed", () => {
  if (isLeaving || !onward()) return;
  isLeaving = true;
  setTimeout(() => location.assign(onward().href), LINGER_MILLISECONDS);
});

// The tournament's page need not send them here again.
if (!isLeaving && document.getElementById("stage").dataset.seat) store("board", location.pathname);
