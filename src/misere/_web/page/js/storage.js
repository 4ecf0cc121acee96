// The browser's storage may be forbidden or full, and the page works on without it.
// `kind` is "localStorage" or "sessionStorage".

export function recall(kind, key) {
  try {
    return JSON.parse(window[kind].getItem(key));
  } catch {
    return null;
  }
}

export function store(kind, key, value) {
  try {
    window[kind].removeItem(key);
    window[kind].setItem(key, JSON.stringify(value));
  } catch {}
}
