// Asks a guest for a name, once, the first time that they are about to meet a person.
const dialog = document.getElementById("ask-name");
let name = null;

function ask(button) {
  dialog.returnValue = "";
  dialog.showModal();
  const goOn = () => {
    if (!dialog.returnValue) return;
    name = dialog.returnValue === "go" ? dialog.querySelector("input").value : "";
    // The list may have been drawn again meanwhile.
    (button.isConnected ? button : document.getElementById(button.id))?.click();
  };
  dialog.addEventListener("close", goOn, { once: true });
}

if (dialog) {
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-meets-people], [data-meets-people] button");
    if (!button) return;
    if (name === null) {
      event.preventDefault();
      event.stopPropagation();
      ask(button);
    } else {
      button.form?.append(Object.assign(document.createElement("input"), { type: "hidden", name: "name", value: name }));
    }
  }, true);
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (name !== null && "meetsPeople" in detail.elt.dataset) detail.parameters.name = name;
  });
}
