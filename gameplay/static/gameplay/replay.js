// Arrow keys step, and the list of moves follows.

const STEPS = { ArrowLeft: "previous", ArrowRight: "next" };

document.addEventListener("keydown", (event) => {
  const link = document.getElementById(`step-${STEPS[event.key]}`);
  if (link && !event.altKey && !event.metaKey) link.click();
});

function showCurrentMove() {
  const move = document.querySelector(".steps [aria-current]");
  if (!move) return;
  const list = move.closest(".steps");
  list.scrollTop = move.offsetTop - list.clientHeight / 2;
}

document.addEventListener("htmx:afterSwap", showCurrentMove);
showCurrentMove();
