// Keeps the campaign page up to date: each journal entry is a cue to fetch its live part again.

const live = document.getElementById("live");
const signal = document.getElementById("signal");
const campaign = `/campaigns/${live.dataset.campaign}`;
const FIRST_PAUSE = 500, LONGEST_PAUSE = 15000, PATIENCE = 20000, BURST = 250;
const FOCUSABLE = "a, summary, [tabindex]";

let heard = Number(live.dataset.seq), shown = heard, pause = FIRST_PAUSE;
let connection, refreshing = false;

class Unwelcome extends Error {}

const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

function show(state, text) {
  if (signal.dataset.state === state) return;
  signal.dataset.state = state;
  signal.textContent = text;
}

async function ask(path, options) {
  const reply = await fetch(path, { ...options, signal: AbortSignal.timeout(PATIENCE) });
  // A redirect leads to the sign-in page.
  if (reply.redirected || [403, 404].includes(reply.status)) throw new Unwelcome();
  if (!reply.ok) throw new Error(`${path} answered ${reply.status}`);
  return reply;
}

/** Each returns a function that puts back, after a swap, something that the reader had done to the page. */
const keepers = [
  function folds() {
    const open = new Map([...live.querySelectorAll("details")].map((each) => [each.id, each.open]));
    return () => live.querySelectorAll("details").forEach((each) => (each.open = open.get(each.id) ?? each.open));
  },
  function tables() {
    const places = [...live.querySelectorAll(".scroll")].map((each) => [each.id, each.scrollLeft, each.scrollTop]);
    return () => places.forEach(([id, left, top]) => document.getElementById(id)?.scrollTo(left, top));
  },
  function focus() {
    const held = document.activeElement;
    if (!live.contains(held)) return () => {};
    const { id } = held.closest("[id]");
    const alike = (each) => each.tagName === held.tagName && each.href === held.href;
    return () => {
      const home = document.getElementById(id);
      if (home) [home, ...home.querySelectorAll(FOCUSABLE)].find(alike)?.focus({ preventScroll: true });
    };
  },
  function scroll() {
    const inView = ({ top, height }) => height > 0 && top >= 0 && top < innerHeight;
    const anchor = scrollY > 0 && [...live.querySelectorAll("[id]:not(tr)")].find((each) => inView(each.getBoundingClientRect()));
    const [before, top] = [scrollY, anchor && anchor.getBoundingClientRect().top];
    return () => {
      const moved = anchor && document.getElementById(anchor.id);
      scrollTo(scrollX, moved ? scrollY + moved.getBoundingClientRect().top - top : before);
    };
  },
];

/** One fetch at a time, however many entries arrive meanwhile. */
async function refresh() {
  if (refreshing) return;
  refreshing = true;
  try {
    while (shown < heard) {
      await sleep(BURST);
      const wanted = heard;
      const html = await (await ask(`${campaign}/live${location.search}`)).text();
      const restorers = keepers.map((keep) => keep());
      live.innerHTML = html;
      restorers.forEach((restore) => restore());
      shown = wanted;
    }
    pause = FIRST_PAUSE;
  } catch (error) {
    recover(error);
  } finally {
    refreshing = false;
  }
}

function hangUp() {
  connection?.source?.close();
  clearTimeout(connection?.retry);
  connection = {};
}

function recover(error) {
  hangUp();
  if (error instanceof Unwelcome) return show("ended", "No longer live. Reload the page.");
  show("lost", "Reconnecting…");
  connection.retry = setTimeout(connect, pause);
  pause = Math.min(pause * 2, LONGEST_PAUSE);
}

/** A ticket lasts a minute, so each attempt gets its own. A hidden tab gives back one of the browser's six connections. */
async function connect() {
  hangUp();
  if (document.hidden) return;
  const own = connection;
  try {
    const body = new URLSearchParams({ _csrf: live.dataset.csrf });
    const { ticket } = await (await ask(`${campaign}/live/ticket`, { method: "POST", body })).json();
    if (own !== connection) return;
    own.source = new EventSource(`/v1${campaign}/events?${new URLSearchParams({ ticket, after: heard })}`);
    own.source.onerror = recover;
    own.source.onopen = () => {
      show("live", "Live");
      refresh();
    };
    own.source.onmessage = ({ data }) => {
      const entry = JSON.parse(data);
      heard = entry.seq;
      document.getElementById("bulletin").textContent = entry.summary;
      refresh();
    };
  } catch (error) {
    if (own === connection) recover(error);
  }
}

document.addEventListener("visibilitychange", connect);
// A stream can outlive its network without an error.
addEventListener("offline", recover);
addEventListener("online", connect);
connect();
