// Numbers the placed pieces in the order of play. The stylesheet shows them on request.
function number() {
  const board = document.getElementById("board");
  if (board.querySelector(".numbers")) return;
  const bySeat = [...board.querySelector(".pieces").children].map((group) => [...group.children]);
  const labels = [...board.dataset.order].map((seat, index) => {
    // An outline starts at the top left corner of one of its squares.
    const [x, y] = (bySeat[seat].shift() ?? board.querySelector(".halo"))
      .getAttribute("d")
      .match(/\d+/g)
      .map(Number);
    const move = index + 1 - board.dataset.preset;
    return move > 0 ? `<text x="${x + 5}" y="${y + 7.2}">${move}</text>` : "";
  });
  board.insertAdjacentHTML("beforeend", `<g class="numbers">${labels.join("")}</g>`);
}

document.addEventListener("table:changed", number);
number();
