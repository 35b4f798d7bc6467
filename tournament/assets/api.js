// Talks to our own server, and knows when something else has answered.

const GIVE_UP_MS = 8000;

/** `AbortSignal.timeout`, which iPhones lack before iOS 16. */
export function givingUpAfter(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

/** The status and the JSON of the reply. The status is 0 if there was none, or it was not JSON. `options` are fetch's. */
export async function ask(method, url, body, options) {
  try {
    const response = await fetch(url, {
      method,
      cache: "no-store",
      redirect: "error",
      headers: {
        "Accept-Language": document.documentElement.lang,
        "Content-Type": "application/json",
        "X-CSRFToken": document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? "",
      },
      body: body && JSON.stringify(body),
      signal: givingUpAfter(GIVE_UP_MS),
      ...options,
    });
    return { status: response.status, reply: (await response.json()) ?? {} };
  } catch {
    return { status: 0, reply: {} };
  }
}

/** One of our pages, parsed, or null. A wifi's sign-in page may come instead: look in it for what you need. */
export async function askForPage(url, patience = GIVE_UP_MS) {
  try {
    const response = await fetch(url, { cache: "no-store", signal: givingUpAfter(patience) });
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}

/** A UUID. `crypto.randomUUID` needs HTTPS, which a hall does not have. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const digits = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
