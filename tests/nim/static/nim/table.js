import { act } from "../portal/actions.js";

document.addEventListener("click", ({ target }) => target.dataset.take && act(target.dataset.take));
