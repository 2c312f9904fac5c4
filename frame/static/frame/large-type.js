// 大字版. The device remembers it and the server never knows, so one kept copy of a page serves all.
// This is no module: it has to run before the page is first drawn.

{
  const KEY = "paiju.large-type";
  const root = document.documentElement;

  const show = (isOn) => {
    root.dataset.type = isOn ? "large" : "usual";
    for (const button of document.querySelectorAll("#large-type")) button.setAttribute("aria-pressed", isOn);
    // For whatever has measured the page.
    dispatchEvent(new Event("resize"));
  };

  const recall = () => {
    try {
      show(localStorage.getItem(KEY) === "on");
    } catch (error) {
      show(root.dataset.type === "large");
    }
  };

  recall();
  // The button is there now; Back has brought the page out of memory; another tab has switched.
  for (const event of ["DOMContentLoaded", "pageshow"]) addEventListener(event, recall);
  addEventListener("storage", ({ key }) => key === KEY && recall());

  addEventListener("click", ({ target }) => {
    if (target.id !== "large-type") return;
    const isOn = root.dataset.type !== "large";
    show(isOn);
    try {
      localStorage.setItem(KEY, isOn ? "on" : "off");
    } catch (error) {
      // Then it lasts for this page.
    }
  });
}
