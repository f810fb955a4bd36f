// Requests that give up in time, and what a page says when one fails.

const PATIENCE = 20000;

/** Like `fetch`, but it fails if the server is silent for too long. Safari 15 has no `AbortSignal.timeout`. */
export function request(address, { patience = PATIENCE, ...options } = {}) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), patience);
  return fetch(address, { ...options, signal: controller.signal });
}

/** Posts `body`. It also fails if the server is too busy or has broken, since trying again may then work too. */
export async function post(address, body, options = {}) {
  const reply = await request(address, { ...options, method: "POST", body });
  if (reply.status >= 500 || reply.status === 429) throw new Error(`The server answered ${reply.status}`);
  return reply;
}

/** Returns the body that a browser would post for this form and button. Safari 15's `FormData` takes no button. */
export function bodyOf(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  return body;
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** Returns a new element that announces a failure. */
export function trouble(text) {
  const message = Object.assign(document.createElement("div"), { className: "trouble", textContent: text });
  message.setAttribute("role", "alert");
  return message;
}
