// What a phone keeps when its browser is closed. It is read anew each time: another tab may write.

/** What the browser would not keep. It lasts as long as the page. */
const unkept = new Map();

export const isForgetful = () => unkept.size > 0;

export function recall(key) {
  try {
    return JSON.parse(unkept.get(key) ?? localStorage.getItem(`daidee:${key}`));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(`daidee:${key}`, text);
    unkept.delete(key);
  } catch {
    // The storage is full or forbidden or, in some apps' own browsers, null.
    unkept.set(key, text);
  }
}
