// Each change to a form with `data-preview` is posted there, and the reply brings the form's figures up to date.

import { dismiss, faultsIn } from "./mending.js";
import { bodyOf, post, trouble } from "./network.js";

const RETRY = 4000;
const UNANSWERED = "The server cannot be reached, so these figures are out of date. They will catch up when it can.";
const REFUSED = "These figures are out of date, and could not be worked out again. Reload the page.";
const GONE = "What this form is for has been changed or called off. Send it to see what you can do next.";

/** Each form's newest attempt. The replies to older ones are ignored. */
const attempts = new WeakMap();

/** Replaces each element that has the id of one of the fragment's top-level elements, and drops the faults that went with them. */
function swap(form, html) {
  const fragment = document.createElement("template");
  fragment.innerHTML = html;
  const fresh = [...fragment.content.children].filter((each) => document.getElementById(each.id));
  const before = faultsIn(fresh.map((each) => document.getElementById(each.id))), now = faultsIn(fresh);
  for (const each of fresh) document.getElementById(each.id)?.replaceWith(each);
  dismiss(form, before.filter((fault) => !now.includes(fault)));
}

/** Marks the form's figures as stale and says why beside them, or with no `reason` takes the mark off. */
function markStale(form, reason) {
  form.classList.toggle("stale", Boolean(reason));
  const said = form.querySelector(".trouble.preview");
  if (said?.textContent === reason) return;
  said?.remove();
  if (!reason) return;
  const message = trouble(reason);
  message.classList.add("preview");
  (form.querySelector("[aria-live], div[role=status]") ?? form).prepend(message);
}

export async function preview(form) {
  if (!form.dataset.preview || !form.isConnected) return;
  clearTimeout(attempts.get(form)?.retry);
  const attempt = {};
  attempts.set(form, attempt);
  try {
    const reply = await post(form.dataset.preview, bodyOf(form));
    const html = await reply.text();
    if (attempts.get(form) !== attempt) return;
    if (!reply.ok || reply.redirected) return markStale(form, reply.status === 404 ? GONE : REFUSED);
    swap(form, html);
    markStale(form);
  } catch {
    if (attempts.get(form) !== attempt) return;
    markStale(form, UNANSWERED);
    attempt.retry = setTimeout(preview, RETRY, form);
  }
}

document.addEventListener("change", ({ target }) => target.form && preview(target.form));
addEventListener("online", () => document.querySelectorAll("form.stale").forEach(preview));
