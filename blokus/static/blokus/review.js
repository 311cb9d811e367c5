// At a mistake, the board shows the better move, and playing on begins before the mistake.
import "../portal/review.js";

document.addEventListener("review:marked", ({ detail: { at, better } }) => {
  const board = document.getElementById("board");
  if (!board.querySelector(".advice"))
    board.insertAdjacentHTML("beforeend", `<path class="advice" d="${better}"/>`);
  const form = document.getElementById("play-from");
  form.action = form.dataset.action.replace("{ply}", at - 1);
});
