// Asks a guest for a name the first time that they meet a friend, and apart from that a stranger.
const dialog = document.getElementById("ask-name");
const names = new Map();

function ask(button) {
  for (const hint of dialog.querySelectorAll("[data-for]"))
    hint.hidden = hint.dataset.for !== button.dataset.meets;
  dialog.querySelector("form").reset();
  dialog.returnValue = "";
  dialog.showModal();
  const goOn = () => {
    if (!dialog.returnValue) return;
    names.set(button.dataset.meets, dialog.returnValue === "go" ? dialog.querySelector("input").value : "");
    // The list may have been drawn again meanwhile.
    (button.isConnected ? button : document.getElementById(button.id))?.click();
  };
  dialog.addEventListener("close", goOn, { once: true });
}

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("[data-meets]");
    if (!button || !dialog?.querySelector(`[data-for="${button.dataset.meets}"]`)) return;
    const name = names.get(button.dataset.meets);
    if (name === undefined) {
      event.preventDefault();
      event.stopPropagation();
      ask(button);
    } else {
      button.form?.append(
        Object.assign(document.createElement("input"), { type: "hidden", name: "name", value: name }),
      );
    }
  },
  true,
);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const name = names.get(detail.elt.dataset.meets);
  if (name !== undefined) detail.parameters.name = name;
});
