// Shows only the boxes that the chosen kind of stage, or of penalty, uses.

function showUsed() {
  let spare = 0;
  for (const group of document.querySelectorAll("[data-choices]")) {
    const kind = group.querySelector("[data-boxes]");
    if (!kind) continue;
    // One empty stage is enough to add another.
    group.hidden = !kind.value && spare++ > 0;
    const used = JSON.parse(kind.dataset.boxes)[kind.value] || [];
    for (const box of group.querySelectorAll(".field [name]")) {
      if (box === kind) continue;
      // Disabled too, or the browser would refuse the form for a box that nobody can see.
      box.disabled = !used.includes(box.name.replace(/^stage\d_/, ""));
      const needed = box.dataset.needs && group.querySelector(`[name$="_${box.dataset.needs}"]`);
      box.closest(".field").hidden = box.disabled || Boolean(needed && !needed.checked);
    }
  }
}

document.addEventListener("change", ({ target }) => {
  showUsed();
  if (target.closest("[data-send-on-change]")) target.form.submit();
});
// A box inside a folded section can't show what is wrong with it.
document.addEventListener(
  "invalid",
  ({ target }) => {
    const section = target.closest("details");
    if (section) section.open = true;
  },
  true,
);
showUsed();
