// Preferences live in this browser, as data attributes of <html> that the stylesheets read.
(() => {
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");

  function paint() {
    root.dataset.scheme = root.dataset.theme ?? (prefersDark.matches ? "dark" : "light");
    document.querySelector("[name=theme-color]").content = getComputedStyle(root).getPropertyValue("--page");
  }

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
  paint();
  prefersDark.addEventListener("change", paint);

  document.addEventListener("DOMContentLoaded", () => {
    for (const control of document.querySelectorAll("[data-preference]")) {
      const name = control.dataset.preference;
      const isSwitch = control.type === "checkbox";
      control[isSwitch ? "checked" : "value"] = root.dataset[name] ?? "";
      control.addEventListener("change", () => {
        const value = isSwitch ? (control.checked ? "on" : "") : control.value;
        apply(name, value);
        paint();
        localStorage.setItem("preferences", JSON.stringify({ ...stored(), [name]: value }));
      });
    }
  });
})();
