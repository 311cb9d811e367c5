// One-line tips for a first game. Each is shown while it applies, once in this browser.
import { store, stored } from "./storage.js";

let current = null;
const seen = () => stored("tips") ?? [];

// `applying` maps names to whether they apply now. The words are the line's `data-tip-NAME`.
export function tip(line, applying) {
  const names = Object.keys(applying).filter(
    (name) => applying[name] && line.hasAttribute(`data-tip-${name}`),
  );
  if (!names.includes(current)) {
    current = names.find((name) => !seen().includes(`${line.id} ${name}`));
    if (current) store("tips", [...seen(), `${line.id} ${current}`]);
  }
  return current && line.getAttribute(`data-tip-${current}`);
}
