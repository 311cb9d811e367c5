// Ties a finished review to the position on show.
import { go } from "./replay.js";

const GRAPH_WIDTH = 300;
const step = () => document.getElementById("review").dataset.step;

function mark() {
  if (!step()) return;
  const { ply } = document.getElementById("table").dataset;
  document.getElementById("cursor").setAttribute("transform", `translate(${ply * step()})`);
  for (const row of document.querySelectorAll("#review [data-at]"))
    row.classList.toggle("shown", row.dataset.at === ply);
}

document.addEventListener("table:changed", mark);
document.addEventListener("htmx:afterSettle", mark);
document.addEventListener("click", (event) => {
  const graph = event.target.closest(".lead svg")?.getBoundingClientRect();
  if (graph) go(Math.round((((event.clientX - graph.left) / graph.width) * GRAPH_WIDTH) / step()));
});

// The result's Review button leads here, and has asked already.
let isWanted = location.hash === "#review";
document.addEventListener("htmx:afterSettle", () => {
  const button = document.querySelector("#review button[hx-post]");
  if (isWanted && button) {
    isWanted = false;
    button.click();
  }
});
