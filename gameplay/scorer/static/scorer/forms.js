// The forms, for whatever takes more than a tap or two.

import { cardsIn, showKeys } from "../catalogue/card-keys.js";
import { showSum } from "./points.js";

const boxesOf = (form) => [...form.elements].filter((box) => box.name);

export function fieldsOf(form) {
  const fields = {};
  new FormData(form).forEach((value, name) => value && (fields[name] = value));
  return fields;
}

// `counts` are the cards that each box takes, where that is known. A known `seat` is not asked for.
export function setUp(form, { fields, counts = {}, seat }) {
  form.reset();
  for (const box of boxesOf(form)) {
    const value = fields[box.name] || "";
    if (box.type === "radio") box.checked = box.value === value;
    else if (box.type === "checkbox") box.checked = Boolean(value);
    else box.value = value;
    box.setCustomValidity("");
    if (box.name === "seat") box.closest(".field").hidden = seat !== undefined;
    if (!("cards" in box.dataset)) continue;
    box.dataset.due = counts[box.name] || "";
    box.closest(".field").hidden = counts[box.name] === 0;
  }
  showKeys(form);
  if (form.dataset.sign) showSum();
}

export const isFull = (box) => cardsIn(box).length === Number(box.dataset.due);
