// Every page works without this script. It adds previews, a guard against double taps, and the Print buttons.

/** Replaces each element that has the id of one of the fragment's top-level elements. */
function swap(html) {
  const fragment = document.createElement("template");
  fragment.innerHTML = html;
  for (const fresh of [...fragment.content.children]) document.getElementById(fresh.id)?.replaceWith(fresh);
}

const previews = new WeakMap();

async function preview(form) {
  previews.get(form)?.abort();
  const request = new AbortController();
  previews.set(form, request);
  try {
    const body = new URLSearchParams(new FormData(form));
    const reply = await fetch(form.dataset.preview, { method: "POST", body, signal: request.signal });
    if (reply.ok && !reply.redirected) swap(await reply.text());
  } catch {
    // A newer change has overtaken this one, or the Wi-Fi has dropped. Sending the form will show the truth.
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.form?.dataset.preview) preview(target.form);
});

// The server's idempotency keys are what stop a second spend. This only saves the second request.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.ariaBusy === "true") return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), 3000);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
});

document.querySelector(".refusal")?.focus();
