// Following a journal: each entry is a cue to draw the page's live part again.

import { request } from "./network.js";

export const live = document.getElementById("live");
const signal = document.getElementById("signal");
const FIRST_PAUSE = 500, LONGEST_PAUSE = 15000, BURST = 250, SPREAD = 2000;

const SIGNALS = { ended: "No longer live. Reload the page.", lost: "Reconnecting…", live: "Live" };

class Unwelcome extends Error {}

const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** Fetches what nobody has tapped for, which the server may keep waiting behind what somebody has. */
export async function ask(path, options = {}) {
  const reply = await request(path, { ...options, headers: { ...options.headers, "X-Background": "true" } });
  // A redirect leads to the sign-in page.
  if (reply.redirected || [403, 404].includes(reply.status)) throw new Unwelcome();
  if (!reply.ok) throw Object.assign(new Error(`${path} answered ${reply.status}`), { status: reply.status });
  return reply;
}

class Follower {
  pause = FIRST_PAUSE;
  refreshing = false;
  due = false;

  constructor(events, redraw, heard) {
    Object.assign(this, { events, redraw, heard });
  }

  show(state) {
    if (this.state === state) return;
    this.state = signal.dataset.state = state;
    signal.textContent = SIGNALS[state];
  }

  /** One fetch at a time, however many entries arrive meanwhile. */
  async refresh() {
    if (this.refreshing) return;
    this.refreshing = true;
    try {
      while (this.due) {
        await sleep(BURST);
        this.due = false;
        await this.redraw({ ...this.heard });
      }
      this.pause = FIRST_PAUSE;
    } catch (error) {
      this.due = true;
      this.recover(error);
    } finally {
      this.refreshing = false;
    }
  }

  /** Every phone in the room hears of a campaign's entry at once, so each waits a different time before it asks. */
  hear(news, { isStep }) {
    Object.assign(this.heard, news);
    if (isStep) this.fallDue();
    else this.waiting ??= setTimeout(this.fallDue, Math.random() * SPREAD);
  }

  fallDue = () => {
    clearTimeout(this.waiting);
    this.waiting = undefined;
    this.due = true;
    this.refresh();
  };

  /** Draws again though no entry has come. While the connection is down, that waits for its return. */
  poll = () => {
    this.due = true;
    if (this.state === "live" && !document.hidden) this.refresh();
  };

  hangUp() {
    this.connection?.source?.close();
    clearTimeout(this.connection?.retry);
    this.connection = {};
  }

  recover = (error) => {
    this.hangUp();
    if (error instanceof Unwelcome) return this.show("ended");
    this.show("lost");
    this.connection.retry = setTimeout(this.connect, this.pause);
    this.pause = Math.min(this.pause * 2, LONGEST_PAUSE);
  };

  /** A ticket lasts a minute, so each attempt gets its own. A hidden tab gives back its share of the browser's six connections. */
  connect = async () => {
    this.hangUp();
    if (document.hidden) return;
    const own = this.connection;
    try {
      const body = new URLSearchParams({ _csrf: live.dataset.csrf });
      const place = new URLSearchParams({ ...this.heard, episode: live.dataset.episode ?? "" });
      const { ticket } = await (await ask(`/campaigns/${live.dataset.campaign}/live/ticket?${place}`, { method: "POST", body })).json();
      if (own !== this.connection) return;
      own.source = new EventSource(`${this.events}?${new URLSearchParams({ ticket, ...this.heard })}`);
      own.source.onerror = this.recover;
      own.source.onopen = () => {
        this.show("live");
        this.refresh();
      };
      own.source.onmessage = ({ data }) => {
        const entry = JSON.parse(data);
        document.getElementById("bulletin").textContent = entry.summary;
        this.hear({ after: entry.seq, after_hash: entry.hash }, { isStep: Boolean(live.dataset.episode) });
      };
      own.source.addEventListener("campaign", ({ data }) => this.hear({ campaign_after: JSON.parse(data).seq }, { isStep: false }));
    } catch (error) {
      // The server has lost entries that the page shows, as after a restore from a backup.
      if (error.status === 409) location.reload();
      else if (own === this.connection) this.recover(error);
    }
  };
}

/**
 * Opens the page's one stream. `shown` is the query that starts it after what the page shows, such as `{ after: 41 }`.
 * `draw` is given the same for the newest that has been heard, and should fetch with `ask`.
 */
export function follow(stream, shown, draw) {
  const follower = new Follower(stream, draw, shown);
  document.addEventListener("visibilitychange", follower.connect);
  // A stream can outlive its network without an error.
  addEventListener("offline", follower.recover);
  addEventListener("online", follower.connect);
  follower.connect();
  return follower;
}
