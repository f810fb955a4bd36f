// Following a journal: each entry is a cue to draw the page's live part again.

export const live = document.getElementById("live");
const signal = document.getElementById("signal");
const FIRST_PAUSE = 500, LONGEST_PAUSE = 15000, BURST = 250;
export const PATIENCE = 20000;

let heard = Number(live.dataset.seq), shown = heard, pause = FIRST_PAUSE;
let events, redraw, connection, refreshing = false;

class Unwelcome extends Error {}

const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

function show(state, text) {
  if (signal.dataset.state === state) return;
  signal.dataset.state = state;
  signal.textContent = text;
}

export async function ask(path, options) {
  const reply = await fetch(path, { ...options, signal: AbortSignal.timeout(PATIENCE) });
  // A redirect leads to the sign-in page.
  if (reply.redirected || [403, 404].includes(reply.status)) throw new Unwelcome();
  if (!reply.ok) throw new Error(`${path} answered ${reply.status}`);
  return reply;
}

/** One fetch at a time, however many entries arrive meanwhile. */
async function refresh() {
  if (refreshing) return;
  refreshing = true;
  try {
    while (shown < heard) {
      await sleep(BURST);
      const wanted = heard;
      await redraw(wanted);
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
    const { ticket } = await (await ask(`/campaigns/${live.dataset.campaign}/live/ticket`, { method: "POST", body })).json();
    if (own !== connection) return;
    own.source = new EventSource(`${events}?${new URLSearchParams({ ticket, after: heard })}`);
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

/** `draw` is given the newest entry's number, and should fetch with `ask`. A page follows one stream. */
export function follow(stream, draw) {
  [events, redraw] = [stream, draw];
  document.addEventListener("visibilitychange", connect);
  // A stream can outlive its network without an error.
  addEventListener("offline", recover);
  addEventListener("online", connect);
  connect();
}
