// After a moment with the result, a tournament's player goes back to the standings.
const LINGER_MILLISECONDS = 5000;

const onward = () => document.getElementById("onward");
let isLeaving = Boolean(onward());

document.addEventListener("table:changed", () => {
  if (isLeaving || !onward()) return;
  isLeaving = true;
  setTimeout(() => location.assign(onward().href), LINGER_MILLISECONDS);
});
