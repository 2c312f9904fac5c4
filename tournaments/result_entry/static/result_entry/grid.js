// The grid's keyboard, and keeping up with the other typists.

import { Feed, fetchLive } from "../frame/live.js";
import { plain } from "./boxes.js";
import { Row } from "./row.js";

const grid = document.getElementById("grid");
const tableBox = document.getElementById("table-number");
const rows = [];
let lastBox;
// Sheets come in any order. A typist who began with a table's number goes back for the next.
let calledUp;

const rowOf = (element) => rows.find((row) => row.form === element.closest("form"));

function enterBox(box) {
  if (!box) return;
  box.focus({ preventScroll: true });
  box.select();
  box.scrollIntoView({ block: "nearest" });
}

const enterRow = (row) => enterBox(row.boxes.lines[0][0]);

function count() {
  const unsaved = rows.filter((row) => row.isUnsaved && !row.sending).length;
  const entered = String(rows.filter((row) => row.stored.lines.length).length);
  const [enteredBox, unsavedButton] = ["entered", "unsaved"].map((id) => document.getElementById(id));
  if (enteredBox.textContent !== entered) enteredBox.textContent = entered;
  unsavedButton.hidden = !unsaved;
  unsavedButton.querySelector("b").textContent = unsaved;
}

function finish(row) {
  const addsUp = row.boxes.addsUp;
  row.save();
  if (!addsUp || row.state === "clash") return;
  const next = rows.slice(rows.indexOf(row) + 1).find((each) => each.state === "empty");
  if (next && calledUp !== row) enterRow(next);
  else enterBox(tableBox);
}

function onEnter(row, box) {
  const { boxes } = row;
  const { lines } = boxes;
  const number = lines.findIndex((line) => line.includes(box));
  const line = lines[number];
  if (box !== line[line.length - 1]) return enterBox(line[line.indexOf(box) + 1]);
  if (!boxes.tick.checked) return finish(row);
  if (boxes.isEmpty(line) && number < boxes.planned) {
    // Nobody scored in this hand.
    for (const each of line) each.value = "0";
    row.edited();
  }
  const next = boxes.lines[number + 1];
  if (boxes.planned && (number + 1 === boxes.planned || !next)) finish(row);
  else if (next) enterBox(next[0]);
  else {
    // With no number of hands planned, more may follow: so it saves, and stays at this table.
    row.save();
    enterBox(line[0]);
  }
}

function onArrow(key, box) {
  const lines = rows.flatMap((row) => row.boxes.lines);
  const number = lines.findIndex((line) => line.includes(box));
  const seat = lines[number].indexOf(box);
  const step = key === "ArrowDown" || key === "ArrowRight" ? 1 : -1;
  if (key === "ArrowUp" || key === "ArrowDown") {
    const line = lines[number + step];
    if (line) enterBox(line[Math.min(seat, line.length - 1)]);
    return true;
  }
  const atEdge = step > 0 ? box.selectionEnd === box.value.length : box.selectionStart === 0;
  if (atEdge) enterBox(lines[number][seat + step]);
  return atEdge;
}

function callUpTable() {
  calledUp = rows.find((row) => row.form.id === `table-${Number(plain(tableBox.value))}`);
  tableBox.setCustomValidity(calledUp ? "" : grid.dataset.noTable);
  if (!calledUp) return tableBox.reportValidity();
  tableBox.value = "";
  calledUp.form.scrollIntoView({ block: "center" });
  enterRow(calledUp);
}

// Tab saves as Enter does, but leaves any other row by way of its buttons.
const isReadyToSave = (row) => row.state === "unsaved" && row.boxes.addsUp;

function onKey(event) {
  const { key, target } = event;
  if (event.altKey) return;
  const isBox = target.name === "points";
  if (key === "Escape") enterBox(tableBox);
  else if (key === "Enter" && target === tableBox) callUpTable();
  else if (key === "Enter" && isBox && (event.ctrlKey || event.metaKey)) finish(rowOf(target));
  else if (key === "Enter" && isBox) onEnter(rowOf(target), target);
  else if (key === "Tab" && isBox && !event.shiftKey && isReadyToSave(rowOf(target))) onEnter(rowOf(target), target);
  else if (!(key.startsWith("Arrow") && isBox && !event.shiftKey && onArrow(key, target))) return;
  event.preventDefault();
}

// A phone's number pad has no minus.
function changeSign() {
  if (!lastBox?.isConnected || lastBox.readOnly) return;
  const text = plain(lastBox.value);
  lastBox.value = text.startsWith("-") ? text.slice(1) : `-${text.replace(/^\+/, "")}`;
  lastBox.focus();
  rowOf(lastBox).edited();
}

function onClick({ target }) {
  if (target.closest("#sign")) changeSign();
  else if (target.closest("#unsaved")) enterRow(rows.find((row) => row.isUnsaved));
  else if (target.closest("[data-insist]")) rowOf(target).insist();
  else if (target.closest("[data-discard]")) rowOf(target).discard();
}

async function refresh() {
  await Promise.all(rows.map((row) => row.send()));
  const before = new Map(rows.map((row) => [row, row.stored]));
  const { version, text } = await fetchLive("?rows");
  const stored = JSON.parse(text);
  // An answer that crossed a save may be older than it. That save brings a version of its own.
  for (const row of rows) if (row.stored === before.get(row)) row.follow(stored[row.match] ?? row.stored);
  return version;
}

if (grid) {
  const stored = JSON.parse(document.getElementById("stored").textContent);
  for (const form of grid.querySelectorAll("form")) rows.push(new Row(form, stored, count));
  for (const row of rows) row.draw();
  count();
  grid.querySelector(".grid-bar").hidden = false;
  grid.addEventListener("keydown", onKey);
  grid.addEventListener("click", onClick);
  grid.addEventListener("focusin", ({ target }) => target.name === "points" && (lastBox = target));
  grid.addEventListener("input", ({ target }) => (target === tableBox ? target.setCustomValidity("") : rowOf(target).edited()));
  grid.addEventListener("submit", (event) => {
    event.preventDefault();
    finish(rowOf(event.target));
  });
  window.addEventListener("beforeunload", (event) => {
    if (rows.some((row) => row.isUnsaved && !row.isKept)) event.preventDefault();
  });
  if (window.matchMedia("(pointer: fine)").matches) tableBox.focus({ preventScroll: true });
  for (const row of rows) row.send();
  new Feed(refresh);
}
