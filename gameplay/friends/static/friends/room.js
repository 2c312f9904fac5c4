// Goes to the table when the match starts. Only once, so that a player can come back here.

function go() {
  const way = document.querySelector("[data-go]");
  if (!way || document.referrer === way.href) return;
  document.removeEventListener("paiju:refreshed", go);
  location.replace(way.href);
}

document.addEventListener("paiju:refreshed", go);
go();
