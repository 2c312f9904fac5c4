// A practice table's page. Each answer brings the frames up to the next decision, and they are
// shown one after another.

import { showTrouble } from "../frame/live.js";
import { post } from "../play/post.js";
import { Table } from "../play/table.js";

const RETRY_MS = 2000;
// "Next hand" and "Skip" take each other's place, and a double tap must not press both.
const SETTLE_MS = 400;

const first = JSON.parse(document.getElementById("first-view").textContent);
const hintButton = document.querySelector("[data-act=hint]");
const previous = document.getElementById("previous-hand");
let frame = null;
let coming = [];
let timer = null;

const table = new Table({
  choose(decision, move) {
    hintButton.disabled = true;
    return send("choice", { decision, move });
  },
  async act(name, button) {
    if (name === "skip") return play(coming.slice(-1));
    button.disabled = true;
    if (name === "hint") await hint();
    else if (!(await send("deal", { after: frame.key }))) button.disabled = false;
  },
});

// The server takes each at most once, so it is sent until it is answered. False if it is refused.
async function send(route, body) {
  for (;;) {
    const answer = await post(`${location.pathname}${route}/`, body).catch(() => null);
    showTrouble(!answer ? "offline" : answer.status >= 500 ? "busy" : "");
    if (answer && answer.status < 500) return take(answer);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function take({ status, body }) {
  if (status === 400 || status === 429) {
    showNotice(body.message, "notice error");
    hintButton.disabled = !frame.decision;
    return false;
  }
  if (body.frames && body.frames.length) play(body.frames);
  // The table has expired, or practice is off. The page says which.
  else if (status !== 200) location.reload();
  return body;
}

async function hint() {
  const { id } = frame.decision;
  showNotice(hintButton.dataset.thinking, "notice advice");
  const advice = await send("hint", { decision: id });
  if (!advice.panel || !frame.decision || frame.decision.id !== id || table.isSending) return;
  table.show({ ...frame, panel: advice.panel });
  table.advise(advice.move);
  hintButton.disabled = false;
}

function showNotice(words, className) {
  const notice = Object.assign(document.createElement("p"), { className, textContent: words });
  notice.setAttribute("role", "status");
  table.show({ ...frame, panel: notice.outerHTML + frame.panel });
}

function play(frames) {
  if (!frames.length) return;
  clearTimeout(timer);
  const before = frame;
  [frame, ...coming] = frames;
  table.show(frame);
  const button = document.querySelector(".play-panel button");
  if (button && before && before.panel !== frame.panel) {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), SETTLE_MS);
  }
  hintButton.disabled = !frame.decision;
  Object.assign(previous, { href: frame.previous, hidden: !frame.previous });
  timer = setTimeout(() => play(coming), first.beat);
}

play([first.frame]);
