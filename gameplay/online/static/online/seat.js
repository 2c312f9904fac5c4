// An online table's page, for a seat or an onlooker: the stream brings each view, and a seat's
// answers go to the API.

import { Feed, fetchLive, showTrouble } from "../frame/live.js";
import { post } from "../play/post.js";
import { Table } from "../play/table.js";
import { checkDeal, noteDeal, noteSent, randomHex } from "./fair-deals.js";

const RETRY_MS = 1500;
const FRESH_GREETING_SECONDS = 5;

const { api, pack, seat, ...first } = JSON.parse(document.getElementById("first-view").textContent);
const greeted = new Map();
let view = null;
let offered = "";
let feed = null;

const table = new Table({
  choose: (decision, move) => send("choice", { decision, move }, () => view.decision && view.decision.id === decision),
  act(name, button) {
    if (name === "ready") prepare(true);
    else if (name === "greet") send("greeting", { greeting: button.value }, () => false);
    else send("away", { away: name === "away" }, () => true);
  },
});

// Again and again while `matters`, under one key, so that it counts once. False if it was refused.
async function send(route, body, matters) {
  const key = { "Idempotency-Key": randomHex(16) };
  do {
    const answer = await post(`${api}${route}/`, body, key).catch(() => null);
    if (answer && answer.status < 500) {
      showTrouble(feed ? feed.trouble : "");
      // The stream may have died unnoticed.
      const before = view;
      setTimeout(() => view === before && feed && feed.fetch(), RETRY_MS);
      return answer.status < 300;
    }
    showTrouble("offline");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  } while (matters());
  return false;
}

// For a player who missed the deal, it says that they have come.
const mayPrepare = () => view.phase === "waiting" || view.late;

async function prepare(ready) {
  if (!mayPrepare()) return;
  const { commitment, contribution } = noteDeal(view);
  const matters = () => mayPrepare() && view.deal.commitment === commitment;
  if (await send("ready", { commitment, contribution, ready }, matters)) noteSent(commitment);
}

function show(next) {
  view = next;
  table.show({ ...view, seconds: view.deadline && view.deadline - view.now });
  for (const [from, words, at] of view.greetings) {
    if (greeted.get(from) !== at && view.now - at < FRESH_GREETING_SECONDS) table.say(from, words);
    greeted.set(from, at);
  }
  if (!api) return;
  if (view.deal) noteDeal(view);
  if (mayPrepare() && offered !== view.deal.commitment) {
    offered = view.deal.commitment;
    prepare(false);
  }
  const proof = document.querySelector(".proof");
  if (proof) {
    const outcome = checkDeal(pack, seat, view.last);
    proof.textContent = proof.dataset[outcome] || "";
    proof.classList.toggle("failed", outcome === "failed");
  }
}

async function refresh() {
  const before = view;
  const { text } = await fetchLive(location.pathname, { Accept: "application/json" });
  // What the stream has brought meanwhile may be newer.
  if (view === before) show(JSON.parse(text));
}

show(first);
// A hidden tab still hears of its turn. One whose match is over holds no connection.
feed = new Feed(refresh, { onView: show, whileHidden: () => Boolean(api) && view.phase !== "over" });
