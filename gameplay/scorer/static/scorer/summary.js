// The short form for a hand's end. Who deals and who sits out are looked up in `dealers.py`'s tables.

// The dealer that the form opens with, or nothing if the scorer has to say.
export function dealerDue({ deals }, { checked, due, moves }) {
  const last = moves[moves.length - 1];
  const ended = !checked && last && last.type === "summary" && deals[last.fields.dealer];
  const dealer = ended ? ended.next[last.fields.winner || ""] : due && due[1];
  if (Number.isInteger(dealer)) return { dealer: String(dealer) };
  // Where everybody plays, the scorer is spared the tap: the first seat deals unless they say otherwise.
  return deals.some(({ out }) => Object.keys(out).length) ? {} : { dealer: "0" };
}

// A seat that sits this hand out can't be chosen, and says why.
export function showSitters({ deals }, form) {
  if (form.dataset.form !== "summary") return;
  const { out = {} } = deals[form.elements.dealer.value] || {};
  for (const chip of form.querySelectorAll("[data-seats]:not([name=dealer])")) {
    chip.labels[0].dataset.role = out[chip.value] || "";
    if (chip.value in out) Object.assign(chip, { checked: false, disabled: true });
  }
}

// A mark that was just made takes the place of those that can't hold with it.
export function clearExcluded(box) {
  for (const name of box.checked ? JSON.parse(box.dataset.excludes || "[]") : []) box.form.elements[name].checked = false;
}
