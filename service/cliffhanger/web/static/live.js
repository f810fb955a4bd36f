// Keeps the campaign page up to date.

import { ask, follow, live } from "./follow.js";
import { rewrite } from "./place.js";

const campaign = `/campaigns/${live.dataset.campaign}`;

follow(`/v1${campaign}/events`, async () => rewrite(live, await (await ask(`${campaign}/live${location.search}`)).text()));
