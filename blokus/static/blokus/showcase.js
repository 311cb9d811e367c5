// Lays the front page's game out piece by piece, once, and leaves the finished board standing.
const STEP_MILLISECONDS = 900;
const ALREADY_LAID = 6;

if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
  [...document.getElementById("showcase").children].slice(ALREADY_LAID).forEach((piece, index) => {
    piece.animate(
      { opacity: [0, 1] },
      { duration: 250, delay: STEP_MILLISECONDS * (index + 1), fill: "backwards" },
    );
  });
}
