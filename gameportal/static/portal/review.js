// Ties a finished review to the position on show, and raises `review:marked` with its remark.
import { go } from "./replay.js";

const GRAPH_WIDTH = 300;
const step = () => document.getElementById("review").dataset.step;

function mark() {
  if (!step()) return;
  const { ply } = document.getElementById("table").dataset;
  document.getElementById("cursor").setAttribute("transform", `translate(${ply * step()})`);
  for (const remark of document.querySelectorAll(".remarks > p"))
    remark.classList.toggle("shown", remark.dataset.at === ply);
  const remark = document.querySelector(".remarks > .shown");
  if (remark) document.dispatchEvent(new CustomEvent("review:marked", { detail: remark.dataset }));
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
  const button = document.querySelector("#review button");
  if (isWanted && button) {
    isWanted = false;
    button.click();
  }
});
