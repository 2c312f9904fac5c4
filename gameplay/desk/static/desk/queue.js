// Keeps the desk's queue fresh. An item in which a referee is typing is never touched, since even
// moving it would end the composing of a Chinese word.

const EVERY_MS = 4000;
const PATIENCE_MS = 15000;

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
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const answer = await fetch("?live", {
    headers: { "If-None-Match": queue.dataset.etag },
    cache: "no-store",
    signal: patience.signal,
  });
  if (answer.status === 304) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const fresh = page.getElementById("queue");
  const isSignedOut = answer.redirected || answer.status === 403;
  if (fresh) merge(fresh);
  else if (isSignedOut && ![...queue.children].some(hasWords)) window.location.reload();
  else throw new Error(answer.statusText);
}

async function poll() {
  const answered = await refresh().then(() => true, () => false);
  document.getElementById("offline").hidden = answered;
  setTimeout(poll, EVERY_MS);
}

showSize();
setTimeout(poll, EVERY_MS);
