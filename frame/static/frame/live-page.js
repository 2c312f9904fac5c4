// Keeps each part of the page that is marked `data-live` as the server has it. It changes only what
// differs, so that scrolling, the focus and whatever was opened stay as they are.

import { Feed, fetchLive, showTrouble } from "./live.js";

function isEdited(box) {
  if (box.options) return [...box.options].some((each, place) => each.selected !== each.defaultSelected && (place || !each.selected));
  if (box.type === "file") return box.files.length > 0;
  return box.type === "checkbox" || box.type === "radio" ? box.checked !== box.defaultChecked : box.value !== box.defaultValue;
}

const boxesOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), select, textarea")];

// A page with no version answers a form that was refused, and came with what had been typed.
const isAnswer = !document.getElementById("main").dataset.version;
const sentBack = isAnswer ? [...document.forms].filter((form) => boxesOf(form).some((box) => box.value)) : [];

// Such a form keeps its version too, so the server can still tell that it is out of date.
const isInUse = (form) => sentBack.includes(form) || boxesOf(form).some(isEdited);

function keyOf(node) {
  if (!node.tagName) return node.nodeName;
  const name = node.tagName === "DETAILS" && node.querySelector("summary").textContent.replace(/\d/g, "");
  const button = node.tagName === "FORM" && node.querySelector("button");
  return [node.tagName, node.getAttribute("id"), node.getAttribute("name"), name, button && button.value].join(" ");
}

function update(old, fresh, inUse) {
  if (old.isEqualNode(fresh) || inUse.includes(old)) return;
  // Somebody who sends many links goes by which say that they were copied.
  if (old.dataset && old.dataset.copied === old.textContent) return;
  // A clock counts from the moment when it appears.
  if (!old.tagName || old.getAttribute("role") === "timer") return old.replaceWith(fresh);
  const isOwn = (name) => name === "open" && old.tagName === "DETAILS";
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !isOwn(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value && !isOwn(name)) old.setAttribute(name, value);

  const spare = new Map();
  for (const child of old.childNodes) spare.set(keyOf(child), spare.get(keyOf(child)) || []).get(keyOf(child)).push(child);
  const pairs = [...fresh.childNodes].map((child) => [(spare.get(keyOf(child)) || []).shift(), child]);
  for (const children of spare.values()) {
    for (const child of children) if (!inUse.some((form) => child.contains(form))) child.remove();
  }
  // An element that is moved loses the focus, so the others are put around those that stay.
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    if (kept && kept.tagName && next && kept.compareDocumentPosition(next) & Node.DOCUMENT_POSITION_PRECEDING) next = kept;
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept || child, next);
    if (kept) update(kept, child, inUse);
  }
}

const formsInUse = () => [...document.querySelectorAll("#main form")].filter(isInUse);

async function refresh() {
  const { version, text } = await fetchLive(location.pathname + location.search, { "Paiju-Refresh": "1" });
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.querySelector(`[data-live="${part.dataset.live}"]`);
    if (fresh) update(part, fresh, formsInUse());
  }
  document.dispatchEvent(new Event("paiju:refreshed"));
  return version;
}

function onTrouble(trouble) {
  // The server then says why, or asks them to sign in.
  if (trouble === "denied" && !formsInUse().length) location.replace(location.pathname + location.search);
  showTrouble(trouble);
}

export const feed = new Feed(refresh, { onTrouble });
