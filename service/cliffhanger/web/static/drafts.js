// Keeps what is typed into each form that holds the `keep` macro of parts/drafts.html, until the form succeeds.
//
// A stored draft is { id, at, creates, shown, typed }: `shown` is what the form held before anything was typed, and `typed` what it
// holds now. One that `creates` is replaced, once saved, by { at, led }, the address that saving it led to.

import { defaultsOf, differences, fill, named, same, valuesOf } from "./fields.js";
import { parse, post } from "./network.js";
import { preview } from "./previews.js";

const PREFIX = "draft ";
/** As long as the server remembers an idempotency key. */
const LIFETIME = 7 * 24 * 3600 * 1000;
const RETRY = 4000;

const RESTORED = "This is your draft. It has not been saved yet.";
const OVERTAKEN = "This is your draft, but what it began from has changed since. Check it before you save it.";
const UNREACHABLE = "Your draft is safe on this phone. It will be shown when the server can be reached.";
const UNREADABLE = "Your draft can no longer be shown.";
const NOT_KEPT = "This browser cannot keep a draft, so what you type is lost if you leave the page.";

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Stores a draft, or with none removes it. Returns false if the browser's storage is full or switched off. */
function write(key, draft) {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify({ ...draft, at: Date.now() }));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

const savedKey = (id) => `${PREFIX}saved ${id}`;

/** Drops the drafts that are too old, and the one that the server has just saved (see web/drafts.py). */
function tidy() {
  const saved = document.cookie.match(/(?:^|; )cliffhanger_saved=([\w-]+)/)?.[1];
  document.cookie = "cliffhanger_saved=; path=/; max-age=0";
  if (!write(PREFIX, null)) return;
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    const draft = read(key);
    if (draft?.creates && draft.id === saved) write(savedKey(saved), { led: location.pathname + location.search });
    if (!draft || (saved && draft.id === saved) || Date.now() - draft.at > LIFETIME) write(key, null);
  }
}

class Draft {
  constructor(notice) {
    const form = notice.closest("form");
    const { member, draft: name, of: formId = valuesOf(form)._form[0] } = notice.dataset;
    Object.assign(this, { notice, form, creates: "creates" in notice.dataset, key: `${PREFIX}${member} ${formId} ${name}` });
    // Or the browser would put values back too, whoever is signed in by then.
    form.setAttribute("autocomplete", "off");
    for (const kind of ["input", "change", "submit"]) form.addEventListener(kind, () => this.store());
    form.addEventListener("click", ({ target }) => target.closest(".draft button") && this.discard());
  }

  get id() {
    return named(this.form, "_draft")[0].value;
  }

  say(text) {
    const notice = this.form.querySelector(".draft");
    notice.hidden = false;
    notice.querySelector("p").textContent = text;
    for (let fold = notice; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  }

  store() {
    if (this.waiting) return;
    if (!write(this.key, { id: this.id, creates: this.creates, shown: this.shown, typed: valuesOf(this.form) })) this.say(NOT_KEPT);
    this.markHistory();
  }

  /** Notes in the history which draft this page shows, so that coming back to it can be told from beginning another. */
  markHistory() {
    if (this.creates && history.state?.draft !== this.id) history.replaceState({ ...history.state, draft: this.id }, "");
  }

  discard() {
    if (!confirm("Discard this draft? What you typed will be lost.")) return;
    this.waiting = true;
    write(this.key, null);
    location.reload();
  }

  async open() {
    const led = this.creates && read(savedKey(history.state?.draft))?.led;
    if (led) return location.replace(led);
    const stored = read(this.key), served = defaultsOf(this.form);
    if ("sent" in this.notice.dataset) {
      // The server has shown the form again as it was sent, so the page itself is the newest draft.
      this.shown = stored?.shown ?? {};
      if (this.notice.dataset.redraw) this.say(RESTORED);
      return this.store();
    }
    this.shown = served;
    if (!stored || !differences(stored.shown, stored.typed).length) return;
    if (this.notice.dataset.redraw) return this.redraw(stored, served);
    this.restore(stored, served);
  }

  /** Puts back only what was typed, so that the other fields show what has been saved since. */
  restore({ shown, typed }, served) {
    const editable = (name) => named(this.form, name).some((control) => control.type !== "hidden");
    const mine = differences(shown, typed).filter((name) => editable(name) && !same(typed[name], served[name]));
    const theirs = differences(shown, served).filter(editable), clashes = mine.filter((name) => theirs.includes(name));
    // A clash keeps its old value in `shown`, so that it is pointed out again after a reload.
    this.shown = { ...served, ...Object.fromEntries(clashes.map((name) => [name, shown[name]])) };
    if (!mine.length) return write(this.key, null);
    // With its old key, a form whose reply was lost cannot act twice.
    for (const name of [...mine, "_key", "_draft"]) fill(this.form, name, typed[name]);
    const texts = clashes.filter((name) => named(this.form, name)[0].matches("textarea, [type=text]"));
    const quoted = texts.map((name) => `Saving it will replace: “${served[name]}”`);
    this.say(theirs.length ? [OVERTAKEN, ...quoted].join("\n") : RESTORED);
    for (const control of mine.flatMap((name) => named(this.form, name))) control.closest("details")?.setAttribute("open", "");
    this.store();
    preview(this.form);
  }

  /** Has the server draw the form for this draft. Until it has, nothing can be typed over the draft. */
  async redraw(stored, served) {
    this.waiting = true;
    for (const part of this.form.children) if (!part.matches(".draft")) part.hidden = true;
    const body = new URLSearchParams(Object.entries(stored.typed).flatMap(([name, values]) => values.map((value) => [name, value])));
    body.set("_csrf", named(this.form, "_csrf")[0].value);
    let page;
    try {
      const reply = await post(this.notice.dataset.redraw, body);
      page = parse(await reply.text());
    } catch {
      this.say(UNREACHABLE);
      return setTimeout(() => this.redraw(stored, served), RETRY);
    }
    const fresh = page.querySelector("[data-redraw]")?.closest("form");
    if (!fresh) return this.say(`${UNREADABLE} ${page.querySelector(".refusal")?.textContent.trim() ?? ""}`);
    this.form.replaceChildren(...fresh.childNodes);
    Object.assign(this, { waiting: false, shown: stored.shown });
    this.say(differences(stored.shown, served).length ? OVERTAKEN : RESTORED);
    this.markHistory();
  }
}

export function keepDrafts() {
  tidy();
  const notices = document.querySelectorAll("form .draft");
  for (const notice of notices) new Draft(notice).open();
  // A page that the browser kept in memory may show a draft that has since been saved, or that is someone else's.
  addEventListener("pageshow", ({ persisted }) => persisted && notices.length && navigator.onLine && location.reload());
}
