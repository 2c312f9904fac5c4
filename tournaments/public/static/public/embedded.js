// Another website may have any number of visitors, so its frame holds no stream open.
// It asks again now and then, which costs next to nothing while the ETag holds.

const SECONDS = 30;

setInterval(async () => {
  if (document.hidden) return;
  const response = await fetch(location.href, { redirect: "manual" }).catch(() => null);
  if (!response) return;
  const shown = document.getElementById("embedded");
  // It is no longer public.
  if (response.type === "opaqueredirect" || response.status === 404) shown.textContent = "";
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  shown.replaceWith(page.getElementById("embedded"));
}, SECONDS * 1000);
