// The tab's title, with whatever wants attention in front of it.
const plain = document.title;
const flags = new Map();

// Empty text clears the flag.
export function flagTitle(key, text) {
  if (text) flags.set(key, text);
  else flags.delete(key);
  document.title = [...flags.values(), plain].join(" · ");
}
