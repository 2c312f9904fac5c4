// Tapping cards into a box, since they are slow to type on a phone.
// A form has one set of keys, which follows the box in use.

const lastBox = new WeakMap();

const boxOf = (form) => lastBox.get(form) || form.querySelector("[data-cards]");
const keysOf = (form) => [...form.querySelectorAll("[data-card]")];

export function cardsIn(box) {
  const cards = keysOf(box.form).map((key) => key.dataset.card.replace("?", "\\?"));
  return box.value.match(new RegExp(cards.join("|"), "g")) || [];
}

function draw(box) {
  let row = box.parentElement.querySelector(".tapped");
  if (!row) box.after((row = Object.assign(document.createElement("div"), { className: "tapped" })));
  const pictureOf = (card) => {
    const picture = box.form.querySelector(`[data-card="${card}"] .cards`);
    return picture && picture.cloneNode(true);
  };
  // A hidden card keeps the row's height, so that the keys stay put from the first tap on.
  const spacer = pictureOf(keysOf(box.form)[0].dataset.card);
  spacer.className += " spacer";
  row.textContent = "";
  row.append(...cardsIn(box).map((card) => pictureOf(card) || card), spacer);
}

function use(box) {
  const keys = box.form.querySelector("[data-card-keys]");
  const field = box.closest(".field");
  box.form.querySelectorAll(".field").forEach((each) => each.classList.toggle("in-use", each === field));
  lastBox.set(box.form, box);
  if (field.nextElementSibling !== keys) field.after(keys);
  keys.hidden = false;
  keys.querySelector("output").value = cardsIn(box).length + (box.dataset.due ? ` / ${box.dataset.due}` : "");
  draw(box);
}

// The keys go to the first box that is still empty.
export function showKeys(form) {
  const boxes = [...form.querySelectorAll("[data-cards]")].filter((box) => !box.closest(".field").hidden);
  boxes.forEach(draw);
  form.querySelectorAll("[data-card-keys]").forEach((keys) => (keys.hidden = true));
  if (boxes.length) use(boxes.find((box) => !box.value) || boxes[0]);
}

// On a click and not on focus: moving the keys under a finger would send its tap elsewhere.
for (const name of ["click", "keyup", "input"]) {
  document.addEventListener(name, ({ target, isTrusted }) => {
    if (!isTrusted || !target.matches("[data-cards]")) return;
    use(target);
    target.scrollIntoView({ block: "nearest" });
  });
}

document.addEventListener("click", (event) => {
  const key = event.target.closest("[data-card], [data-rub-out]");
  if (!key) return;
  const box = boxOf(key.form);
  const text = box.value.trimEnd();
  const { card } = key.dataset;
  if (card) {
    const spaced = keysOf(key.form)[0].dataset.card.length > 1;
    box.value = text + (text && spaced ? " " : "") + card;
  } else {
    const last = cardsIn(box).pop();
    box.value = text.slice(0, last && text.endsWith(last) ? -last.length : -1).trimEnd();
  }
  use(box);
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

const showAllKeys = () => [...document.forms].forEach(showKeys);
document.addEventListener("htmx:afterSwap", showAllKeys);
showAllKeys();
