// Small helps for forms. Every page works without them.

// No answer, too many requests, or a server that is away for now.
const AWAY = [0, 429, 502, 503, 504];

let swapped = false;
let lastSent = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const question = event.target.dataset.confirm;
  // A double click would drop the first answer, and with it a new session.
  const isRepeat = event.timeStamp - lastSent < 2000;
  if (isRepeat || (question && !window.confirm(question))) event.preventDefault();
  else lastSent = event.timeStamp;
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  // The clipboard API needs HTTPS, which a hall does not have.
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) window.print();
  if (!target.closest("[data-back]")) return;
  // After a swap there is no page to go back to, only this one to load again.
  if (swapped) window.location.reload();
  else window.history.back();
});

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.limit) return;
  const tooLarge = target.files.length && target.files[0].size > Number(target.dataset.limit);
  target.setCustomValidity(tooLarge ? target.dataset.tooLarge : "");
  target.reportValidity();
});

// An answer without the part that was asked for is another page: the sign-in, or an error.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (AWAY.includes(detail.xhr.status)) return;
  if (!detail.serverResponse.includes(`id="${detail.target.id}"`)) {
    detail.shouldSwap = false;
    window.location.reload();
  }
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const notice = document.getElementById("offline");
  if (notice) notice.hidden = !AWAY.includes(detail.xhr.status);
  swapped = true;
});
