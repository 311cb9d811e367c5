// Preferences live in this browser, as data attributes of <html> that the stylesheets read.
(() => {
  const root = document.documentElement;

  function apply(name, value) {
    if (value) root.dataset[name] = value;
    else delete root.dataset[name];
  }

  function stored() {
    try {
      return JSON.parse(localStorage.getItem("preferences")) ?? {};
    } catch {
      return {};
    }
  }

  for (const [name, value] of Object.entries(stored())) apply(name, value);

  document.addEventListener("DOMContentLoaded", () => {
    for (const control of document.querySelectorAll("[data-preference]")) {
      const name = control.dataset.preference;
      const isSwitch = control.type === "checkbox";
      control[isSwitch ? "checked" : "value"] = root.dataset[name] ?? "";
      control.addEventListener("change", () => {
        const value = isSwitch ? (control.checked ? "on" : "") : control.value;
        apply(name, value);
        localStorage.setItem("preferences", JSON.stringify({ ...stored(), [name]: value }));
      });
    }
  });
})();
