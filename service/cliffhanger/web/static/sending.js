// What every form needs when it is sent: no second request, no error page when offline, and no resubmission on Back.

import { request, trouble } from "./network.js";

const SENT_FROM = "sent from";
const OFFLINE = "The server cannot be reached, so nothing was sent. What you typed is still here. Try again when the network is back.";
const UPLOADING = "Sending the file. Stay on this page until it has arrived.";
const SHOWN_ONCE = "A new code is shown only once. Leaving or reloading its page does not cancel it, so any copy still works. If nobody kept one, make another.";

const clearOfflineMessage = () => document.querySelector(".trouble.offline")?.remove();

function sayOffline(form, button) {
  clearOfflineMessage();
  const message = trouble(OFFLINE);
  message.classList.add("offline");
  const row = button?.closest(".dock, .actions, .naming, .entry, .rows");
  (row ?? form).after(message);
  message.scrollIntoView({ block: "center" });
}

/** Sends a form as `button` would. A preview or a live update may have taken either off the page since it was pressed. */
export function send(form, button) {
  try {
    sessionStorage.setItem(SENT_FROM, JSON.stringify({ address: location.pathname + location.search, state: history.state }));
  } catch {
    // With storage switched off, the browser asks before it sends the form again.
  }
  if (!form.isConnected) document.body.append(Object.assign(form, { hidden: true }));
  // A scripted click would be shorter, but Chromium then drops the form's page from the history.
  const action = form.getAttribute("action") ?? "";
  const pressed = Object.assign(document.createElement("input"), { type: "hidden", name: button?.name ?? "", value: button?.value ?? "" });
  form.append(pressed);
  form.setAttribute("action", button?.getAttribute("formaction") ?? action);
  form.submit();
  form.setAttribute("action", action);
  pressed.remove();
}

/** Says on a form that its file is on the way, and returns the element that says so. */
export function sayUploading(form) {
  const status = Object.assign(document.createElement("p"), { className: "muted", textContent: UPLOADING });
  status.setAttribute("role", "status");
  return form.appendChild(status);
}

/** Keeps a form that has been sent busy for a while. A second tap would begin a slow upload all over again. */
function holdWhileSending(form) {
  const status = form.querySelector("[type=file]")?.value ? sayUploading(form) : null;
  const release = () => {
    form.removeAttribute("aria-busy");
    status?.remove();
  };
  setTimeout(release, status ? 60000 : 3000);
  addEventListener("pagehide", release, { once: true });
}

// The server is asked first, since a phone on a Wi-Fi that leads nowhere still calls itself online.
document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  // The server's idempotency keys are what stop a second spend. This only saves the second request.
  if (form.getAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  clearOfflineMessage();
  try {
    await request("/static/rocket.svg", { method: "HEAD", cache: "no-store" });
  } catch {
    form.removeAttribute("aria-busy");
    return sayOffline(form, button);
  }
  send(form, button);
  holdWhileSending(form);
});

// A file over its field's limit is turned away before any of it is sent.
document.addEventListener("change", ({ target }) => {
  const most = target.dataset.mostMib;
  if (!most) return;
  const tooLarge = target.files[0]?.size > most * 1024 * 1024;
  target.setCustomValidity(tooLarge ? `This file is over ${most} MB. Choose a smaller one.` : "");
  target.reportValidity();
});

addEventListener("online", clearOfflineMessage);

/** Gives a page that answers a post the address of the form's own page, so that Back and reload fetch that instead. */
export function forgetPost() {
  if (!("posted" in document.body.dataset)) return;
  try {
    const from = JSON.parse(sessionStorage.getItem(SENT_FROM));
    const showedCode = Boolean(document.querySelector("[data-shown-once]"));
    if (from) history.replaceState({ ...from.state, showedCode }, "", from.address + location.hash);
  } catch {
    // As above.
  }
}

/** Says where a new code has gone, if Back or a reload has fetched the form's own page in place of the code's. */
export function explainMissingCode() {
  if ("posted" in document.body.dataset || !history.state?.showedCode) return;
  history.replaceState({ ...history.state, showedCode: false }, "");
  const notice = Object.assign(document.createElement("div"), { className: "notice" });
  notice.setAttribute("role", "status");
  notice.append(Object.assign(document.createElement("p"), { textContent: SHOWN_ONCE }));
  document.querySelector("main").prepend(notice);
}
