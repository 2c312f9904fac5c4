// Counts down from what the server said, so a wrong clock on this device does no harm.

const shownSince = new WeakMap();

setInterval(() => {
  for (const clock of document.querySelectorAll(".clock[data-running]")) {
    if (!shownSince.has(clock)) shownSince.set(clock, Date.now());
    const left = Number(clock.dataset.seconds) - Math.floor((Date.now() - shownSince.get(clock)) / 1000);
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.textContent = left > 0 ? time : clock.dataset.over;
    clock.classList.toggle("over", left <= 0);
  }
}, 250);
