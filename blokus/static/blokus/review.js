// Ties a finished review to the position on show.
import { go } from "../portal/replay.js";

const GRAPH_WIDTH = 300;
const step = () => document.getElementById("review").dataset.step;

function mark() {
  if (!step()) return;
  const { ply } = document.getElementById("table").dataset;
  document.getElementById("cursor").setAttribute("transform", `translate(${ply * step()})`);
  const board = document.getElementById("board");
  const better = JSON.parse(document.getElementById("better-moves").textContent)[ply];
  if (better && !board.querySelector(".advice")) {
    board.insertAdjacentHTML("beforeend", `<path class="advice" d="${better}"/>`);
  }
}

document.addEventListener("table:changed", mark);
document.addEventListener("htmx:afterSettle", mark);
document.addEventListener("click", (event) => {
  const graph = event.target.closest(".lead")?.getBoundingClientRect();
  if (graph) go(Math.round((((event.clientX - graph.left) / graph.width) * GRAPH_WIDTH) / step()));
});

// The result's Review button leads here, and has asked already.
let isWanted = location.hash === "#review";
document.addEventListener("htmx:afterSettle", () => {
  const button = document.querySelector("#review button");
  if (isWanted && button) {
    isWanted = false;
    button.click();
  }
});
