// Seats follow the order of the taps. Without this they follow the order of the list.

document.addEventListener("change", ({ target }) => {
  const players = target.closest("#players");
  if (!players) return;
  const order = players.elements.order;
  const seated = order.value.split(" ").filter((id) => id && id !== target.value);
  if (seated.length >= Number(players.dataset.most)) target.checked = false;
  if (target.checked) seated.push(target.value);
  order.value = seated.join(" ");
  for (const box of players.querySelectorAll("[name=people]")) {
    box.nextElementSibling.textContent = seated.indexOf(box.value) + 1 || "";
  }
  // Once the one who was searched for is seated, the regulars come back.
  const search = document.getElementById("q");
  if (!search.value) return;
  search.value = "";
  search.dispatchEvent(new Event("input", { bubbles: true }));
});
