// Whether the keyboard is in use, since focus is moved only for someone who would miss it.
let wasKey = false;
addEventListener("keydown", () => (wasKey = true), true);
// A key that is held down would go on to press whatever the focus is moved to.
addEventListener(
  "keydown",
  (event) => {
    const isPress = ["Enter", " "].includes(event.key) && !event.target.matches("textarea");
    if (!event.repeat || !isPress || !event.target.closest(".stage")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
addEventListener("pointerdown", () => (wasKey = false), true);
// A screen reader's press arrives as a click that counts no clicks.
addEventListener("click", ({ detail }) => (wasKey = !detail), true);
export const usesKeyboard = () => wasKey;
