// Keeps the desk's queue fresh. An item in which a referee is typing is never touched, since even
// moving it would end the composing of a Chinese word.

import { Feed, fetchLive, showTrouble } from "../frame/live.js";

const queue = document.getElementById("queue");
const title = document.title;

const hasWords = (item) => Boolean(item.querySelector("[name=reason]")?.value);
const isInUse = (item) => hasWords(item) || item.contains(document.activeElement);

function merge(fresh) {
  const wanted = new Set([...fresh.children].map((item) => item.id));
  for (const item of [...queue.children]) {
    item.querySelector(".settled")?.remove();
    if (wanted.has(item.id) ? isInUse(item) : hasWords(item)) {
      if (!wanted.has(item.id)) markSettled(item);
    } else {
      item.remove();
    }
  }
  let previous = null;
  for (const item of [...fresh.children]) {
    const kept = document.getElementById(item.id);
    if (!kept) queue.insertBefore(item, previous ? previous.nextSibling : queue.firstChild);
    previous = kept || item;
  }
  Object.assign(queue.dataset, fresh.dataset);
  document.getElementById("waiting").textContent = document.getElementById("counts").textContent;
  showSize();
}

function markSettled(item) {
  const notice = document.createElement("p");
  notice.className = "notice settled";
  notice.textContent = queue.dataset.settled;
  item.append(notice);
}

function showSize() {
  document.title = Number(queue.dataset.size) ? `(${queue.dataset.size}) ${title}` : title;
}

async function refresh() {
  const { version, text } = await fetchLive("?live");
  merge(new DOMParser().parseFromString(text, "text/html").getElementById("queue"));
  return version;
}

function onTrouble(trouble) {
  // The server then says why, or asks them to sign in.
  if (trouble === "denied" && ![...queue.children].some(hasWords)) location.replace(location.pathname);
  showTrouble(trouble);
}

showSize();
new Feed(refresh, { onTrouble });
