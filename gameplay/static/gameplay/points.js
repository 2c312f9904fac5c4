// A phone's number pad has no minus, so each box gets a button for the sign. The server checks the sum.

const form = document.querySelector("[data-sign]");
const boxes = [...form.querySelectorAll("[data-points]")];
const MINUS = /^[-−–—负]+/;

const plain = (box) => box.value.normalize("NFKC").trim().replace(MINUS, "-");

function showSum() {
  form.querySelector("output").value = boxes.reduce((sum, box) => sum + (Number(plain(box)) || 0), 0);
}

for (const box of boxes) {
  const sign = Object.assign(document.createElement("button"), { type: "button", className: "quiet" });
  sign.textContent = "+/−";
  sign.setAttribute("aria-label", form.dataset.sign);
  sign.addEventListener("click", () => {
    const text = plain(box);
    box.value = text.startsWith("-") ? text.slice(1) : `-${text.replace(/^\+/, "")}`;
    box.focus();
    showSum();
  });
  const row = Object.assign(document.createElement("div"), { className: "signed" });
  box.replaceWith(row);
  row.append(box, sign);
  box.inputMode = "numeric";
}

form.addEventListener("input", showSum);
showSum();
