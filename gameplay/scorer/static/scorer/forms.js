// The boxes of the pad's forms: filling them in, reading them, and which of them are asked.

import { cardsIn, showKeys } from "../catalogue/card-keys.js";
import { showSum } from "./points.js";
import { isPoints } from "./tap-text.js";

export const formOf = (type) => document.querySelector(`[data-form="${type}"]`);

const boxesOf = (form) => [...form.elements].filter((box) => box.name);
const fieldOf = (box) => box.closest(".field");

// A chosen "Nobody" is kept, since that is an answer and a blank is none.
export function fieldsOf(form) {
  const isGiven = (box) => (["radio", "checkbox"].includes(box.type) ? box.checked : box.value);
  const given = boxesOf(form).filter((box) => !box.disabled && isGiven(box));
  return Object.fromEntries(given.map((box) => [box.name, box.value]));
}

// `counts` are the cards that each box takes, where that is known. `known` boxes are not asked,
// and those in `needs` must be filled in.
export function setUp(form, { fields, counts = {}, known = {}, needs = [] }) {
  form.reset();
  for (const box of boxesOf(form)) {
    const value = { ...fields, ...known }[box.name];
    box.required = "needed" in box.dataset || needs.includes(box.name);
    if (box.type === "radio") box.checked = box.value === (value === undefined && !box.required ? "" : value);
    else if (box.type === "checkbox") box.checked = Boolean(value);
    else box.value = value || "";
    box.isKnown = box.name in known || counts[box.name] === 0;
    box.required = box.required && !box.isKnown;
    box.setCustomValidity("");
    if ("cards" in box.dataset) box.dataset.due = counts[box.name] || "";
  }
  showAsked(form);
  showKeys(form);
  if (form.dataset.sign) showSum();
}

// A box that is asked only after another's answer is left out until then.
export function showAsked(form) {
  const keys = form.querySelector("[data-card-keys]");
  for (const box of boxesOf(form)) {
    const [other, ...values] = JSON.parse(box.dataset.after || "[]");
    const answer = other && fieldsOf(form)[other];
    box.disabled = Boolean(other) && !(values.length ? values.includes(answer) : answer);
    fieldOf(box).hidden = box.disabled || box.isKnown;
  }
  if (keys && (keys.hidden || keys.previousElementSibling.hidden)) showKeys(form);
}

export const isFull = (box) => "cards" in box.dataset && cardsIn(box).length === Number(box.dataset.due);

export function showNames(names) {
  for (const box of document.querySelectorAll("[data-form] [data-of-seat]")) {
    box.labels[0].textContent = box.dataset.label + names[box.dataset.ofSeat];
  }
  for (const choice of document.querySelectorAll("input[data-seats], select[data-seats] option")) {
    const text = choice.labels ? choice.labels[0].lastChild : choice;
    if (choice.value) text.textContent = ` ${names[choice.value]}`;
  }
}

// What was typed for a player stays with them when seats are corrected. A move stays with its seat.
export function asSeatedNow(typed, people) {
  const form = formOf(typed.type);
  if (!typed.seating || !form || !isPoints(typed)) return typed;
  const before = typed.seating.people;
  // Whoever came from another table takes over from one who left.
  const newcomers = people.map((person, seat) => seat).filter((seat) => !before.includes(people[seat]));
  const now = before.map((person) => (people.includes(person) ? people.indexOf(person) : newcomers.shift()));
  const moved = Object.entries(typed.fields).map(([name, value]) => {
    const { dataset } = boxesOf(form).find((box) => box.name === name) || { dataset: {} };
    if ("ofSeat" in dataset) return [name.replace(/\d+$/, now[dataset.ofSeat]), value];
    return [name, "seats" in dataset && value ? String(now[value]) : value];
  });
  return { ...typed, fields: Object.fromEntries(moved) };
}
