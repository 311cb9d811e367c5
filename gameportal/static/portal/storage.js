// What this browser remembers. Storage can be full or blocked, and then it remembers nothing.
function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const stored = (key) => attempt((storage) => JSON.parse(storage.getItem(key)));
export const store = (key, value) => attempt((storage) => storage.setItem(key, JSON.stringify(value)));
export const erase = (key) => attempt((storage) => storage.removeItem(key));
export const storedKeys = () => attempt(Object.keys) ?? [];
