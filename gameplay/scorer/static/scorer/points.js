// A phone's number pad has no minus, so each box gets a button for the sign.

const form = document.querySelector("[data-sign]");
const boxes = [...form.querySelectorAll("[data-points]")];
const MINUS = /^[-−–—负]+/;

const plain = (box) => box.value.normalize("NFKC").trim().replace(MINUS, "-");

export function showSum() {
  const sum = boxes.reduce((total, box) => total + (Number(plain(box)) || 0), 0);
  form.querySelector("output").value = sum;
  // The server checks these too, but may be out of reach.
  const isBlank = boxes.every((box) => !plain(box));
  const isWrong = "sum" in form.dataset && sum !== Number(form.dataset.sum);
  boxes[0].setCustomValidity(isBlank ? form.dataset.blank : "");
  boxes[boxes.length - 1].setCustomValidity(isWrong && !isBlank ? form.dataset.badSum : "");
}

for (const box of boxes) {
  const sign = Object.assign(document.createElement("button"), { type: "button", className: "quiet" });
  sign.textContent = "+/−";
  sign.setAttribute("aria-label", form.dataset.sign);
  sign.addEventListener("click", () => {
    const text = plain(box);
    box.value = text.startsWith("-") ? text.slice(1) : `-${text.replace(/^\+/, "")}`;
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const row = Object.assign(document.createElement("div"), { className: "signed" });
  box.replaceWith(row);
  row.append(box, sign);
  box.inputMode = "numeric";
}

form.addEventListener("input", showSum);
showSum();
