// Arrow keys step, and the list of moves follows.

const STEPS = { ArrowLeft: "previous", ArrowRight: "next" };

// Presses that come while a step is loading wait their turn.
const waiting = [];
let loading = false;

function step() {
  const link = document.getElementById(`step-${waiting.shift()}`);
  if (link) link.click();
  else waiting.length = 0;
}

document.addEventListener("keydown", (event) => {
  if (!STEPS[event.key] || event.altKey || event.metaKey || (event.repeat && loading)) return;
  waiting.push(STEPS[event.key]);
  if (!loading) step();
});
document.addEventListener("htmx:beforeRequest", () => (loading = true));
for (const name of ["htmx:afterSettle", "htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(name, () => {
    loading = false;
    step();
  });
}

function showCurrentMove() {
  const move = document.querySelector(".steps [aria-current]");
  if (!move) return;
  const list = move.closest(".steps");
  list.scrollTop = move.offsetTop - list.clientHeight / 2;
}

document.addEventListener("htmx:afterSwap", showCurrentMove);
showCurrentMove();
