// Saves a photograph without leaving the page, so that the files chosen for other models stay chosen, and an upload
// that is cut off can be sent again.

import { parse, post, trouble } from "./network.js";
import { sayUploading, send } from "./sending.js";

/** Time for the largest file on a slow Wi-Fi. */
const PATIENCE = 5 * 60 * 1000;
const CUT_OFF = "The upload was cut off. The photograph is still chosen: try again when the network is back.";

async function upload(form) {
  const reply = await post(form.action, new FormData(form), { headers: { Accept: "text/html" }, patience: PATIENCE });
  return parse(await reply.text());
}

/** Redraws a form's card as `page` has it, with what the page says of the upload. */
function show(form, page) {
  const card = form.closest(".card"), fresh = page.getElementById(card.id);
  // Someone who has been signed out, say, needs the whole page.
  if (!fresh?.querySelector("[type=file]")) return send(form);
  card.replaceWith(fresh);
  fresh.querySelector("form").before(...page.querySelectorAll("main > .notice"));
  (fresh.querySelector(".refusal") ?? fresh.querySelector("[type=file]")).focus();
}

document.querySelector("main").addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.querySelector("[type=file]")) return;
  event.preventDefault();
  // sending.js would leave the page.
  event.stopPropagation();
  if (form.getAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  form.querySelector(".trouble")?.remove();
  const status = sayUploading(form);
  try {
    show(form, await upload(form));
  } catch {
    form.append(trouble(CUT_OFF));
  }
  status.remove();
  form.removeAttribute("aria-busy");
});
