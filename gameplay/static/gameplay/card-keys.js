// Tapping cards into a box, since their characters are slow to type on a phone.

const lastBox = new WeakMap();

const boxOf = (form) => lastBox.get(form) || form.querySelector("[data-cards]");
const cardsOf = (form) => [...form.querySelectorAll("[data-card]")].map((key) => key.dataset.card);

function count(form) {
  const text = boxOf(form).value;
  const counts = cardsOf(form).map((card) => text.split(card).length - 1);
  form.querySelector("output").value = counts.reduce((sum, each) => sum + each, 0);
}

function showKeys() {
  for (const keys of document.querySelectorAll("[data-card-keys]")) {
    keys.hidden = false;
    count(keys.closest("form"));
  }
}

for (const name of ["focusin", "input"]) {
  document.addEventListener(name, ({ target }) => {
    if (!target.matches("[data-cards]")) return;
    lastBox.set(target.form, target);
    count(target.form);
  });
}

document.addEventListener("click", (event) => {
  const key = event.target.closest("[data-card], [data-rub-out]");
  if (!key) return;
  const box = boxOf(key.form);
  const text = box.value.trimEnd();
  const { card } = key.dataset;
  if (card) {
    box.value = text + (text && card.length > 1 ? " " : "") + card;
  } else {
    const last = cardsOf(key.form).find((each) => text.endsWith(each)) || " ";
    box.value = text.slice(0, -last.length);
  }
  count(key.form);
});

document.addEventListener("htmx:afterSwap", () => {
  showKeys();
  const news = document.querySelector("#pad .error") || document.querySelector("#pad .last-move");
  if (news) news.scrollIntoView({ block: "nearest" });
});
showKeys();
