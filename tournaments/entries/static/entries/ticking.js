// Narrows a long list of members to tick. Ticks stay while they are out of sight.

const form = document.getElementById("ticking");
const words = JSON.parse(document.getElementById("members-words").textContent);
const boxes = [...form.querySelectorAll("[name=people]")];
const rowOf = (box) => box.closest("div");

form.querySelector("[type=search]")?.addEventListener("input", ({ target }) => {
  const query = target.value.normalize("NFKC").toLowerCase().replace(/[\s']/g, "");
  for (const box of boxes) rowOf(box).hidden = !words[box.value].includes(query);
});

form.querySelector("[type=search]")?.addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault();
});

form.querySelector("[data-tick-shown]").addEventListener("click", () => {
  const shown = boxes.filter((box) => !rowOf(box).hidden);
  const tick = shown.some((box) => !box.checked);
  for (const box of shown) box.checked = tick;
});
