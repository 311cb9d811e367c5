// One-line tips for a first game. Each is shown while it applies, once in this browser.
let current = null;

function seen() {
  try {
    return JSON.parse(localStorage.getItem("tips")) ?? [];
  } catch {
    return [];
  }
}

function remember(name) {
  try {
    localStorage.setItem("tips", JSON.stringify([...seen(), name]));
  } catch {
    // With storage blocked, the tip comes again.
  }
}

// `applying` maps names to whether they apply now. The words are the line's `data-tip-NAME`.
export function tip(line, applying) {
  const names = Object.keys(applying).filter(
    (name) => applying[name] && line.hasAttribute(`data-tip-${name}`),
  );
  if (!names.includes(current)) {
    current = names.find((name) => !seen().includes(`${line.id} ${name}`));
    if (current) remember(`${line.id} ${current}`);
  }
  return current && line.getAttribute(`data-tip-${current}`);
}
