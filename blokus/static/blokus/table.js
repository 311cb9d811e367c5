// At a table, a piece that is placed is a move of the match.
import { act } from "../portal/actions.js";

document.addEventListener(
  "blokus:place",
  async ({ detail }) => (await act(detail.action)) || detail.refuse(),
);
