// A move typed as its squares. Enter plays it, or lays it on the board to show why it cannot be.
import * as board from "./board.js";
import * as hand from "./hand.js";
import { say } from "./paint.js";
import { squaresIn } from "./squares.js";

const field = document.getElementById("typed-move");
const words = document.getElementById("verdict").dataset;

function faultIn(squares, place) {
  if (!squares) return words.unreadable;
  if (!place) return words.shapeless;
  return document.getElementById(`pick-${board.shapes[place.shape].piece}`) ? "" : words.used;
}

field.addEventListener("keydown", ({ key }) => {
  if (key !== "Enter") return;
  const squares = squaresIn(field.value);
  const place = squares && board.placeOn(squares);
  const fault = faultIn(squares, place);
  if (fault) {
    hand.putBack();
    return say("misfits", fault);
  }
  hand.lay(place);
  hand.confirm();
  if (hand.held() === null) field.value = "";
});
