// The sheet works without this script. It sends the forms within `data-in-place` with no reload, so that a round's dice
// can be tapped one after another.

import { keepDrafts } from "../drafts.js";
import { bodyOf, parse, request, trouble } from "../network.js";
import { rewrite } from "../place.js";
import { dropWaitingFaces, faceLater, isDoubleTap, PAD } from "../taps.js";

const main = document.getElementById("main");
let queue = Promise.resolve();

function complain(text) {
  dropWaitingFaces();
  main.querySelector(".dock .trouble")?.remove();
  main.querySelector(".dock").prepend(trouble(text));
}

/** Draws the new sheet. The pad keeps the focus, and whatever the round has brought is put in view. */
function draw(page, button) {
  rewrite(main, page.getElementById("main").innerHTML);
  keepDrafts();
  const buttons = [...main.querySelectorAll(".dock button")];
  (buttons.find((each) => each.textContent === button.textContent) ?? buttons[0])?.focus({ preventScroll: true });
  if (!main.querySelector(".asking")) scrollTo(0, 0);
  main.querySelector(".refusal, .question")?.focus();
}

/** A failed tap keeps its form and key, so that trying again cannot act twice. */
async function send(button) {
  try {
    const { form } = button;
    const reply = await request(form.getAttribute("action"), { method: "POST", body: bodyOf(form, button) });
    const page = parse(await reply.text());
    if (page.querySelector(".scores")) draw(page, button);
    else complain(page.querySelector(".refusal, .notice")?.textContent ?? "That was not taken. Reload the page.");
  } catch {
    complain("The server did not answer. Check the Wi-Fi, and tap again.");
  }
}

main.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const twice = isDoubleTap(event), inPlace = button.closest("[data-in-place]");
  if (twice || inPlace) event.preventDefault();
  if (!inPlace) return;
  const find = button.closest(PAD) ? faceLater(button, twice) : () => !twice && button.isConnected && button;
  queue = queue.then(() => {
    const now = find();
    return now && send(now);
  });
});
