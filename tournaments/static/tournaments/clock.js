// Counts down from what the server said, by a timer that setting this device's clock can't move.

const endsAt = new WeakMap();
const lead = () => Date.now() - performance.now();
let knownLead = lead();
let asking = false;

function show(clock) {
  if (!endsAt.has(clock)) endsAt.set(clock, performance.now() + 1000 * Number(clock.dataset.seconds));
  const left = Math.ceil((endsAt.get(clock) - performance.now()) / 1000);
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  clock.textContent = left > 0 ? time : clock.dataset.over;
  clock.classList.toggle("over", left <= 0);
}

// The timer may stand still in a sleep, which looks like a change of the clock. The server knows.
async function askServer(clocks) {
  asking = true;
  try {
    const answer = await fetch(clocks[0].dataset.source, { cache: "no-store" });
    if (!answer.ok) throw new Error(answer.statusText);
    const { seconds_left: left } = await answer.json();
    for (const clock of left === null ? [] : clocks) {
      endsAt.set(clock, performance.now() + 1000 * (left + 60 * Number(clock.dataset.extra)));
    }
    knownLead = lead();
    asking = false;
  } catch {
    setTimeout(() => (asking = false), 3000);
  }
}

setInterval(() => {
  const clocks = [...document.querySelectorAll(".clock[data-running]")];
  clocks.forEach(show);
  if (clocks.length && !asking && Math.abs(lead() - knownLead) > 2000) askServer(clocks);
}, 250);
