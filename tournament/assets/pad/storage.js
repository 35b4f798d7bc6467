// What a phone keeps when its browser is closed. It is read anew each time: another tab may write.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`daidee:${key}`));
  } catch {
    // The browser keeps nothing. `keep` throws too, and that is when the referee is told.
    return null;
  }
}

/** Throws if the browser has no room, or keeps nothing. */
export function keep(key, value) {
  localStorage.setItem(`daidee:${key}`, JSON.stringify(value));
}
