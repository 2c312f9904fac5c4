// What particular browsers need, on every page.

// An input method uses Enter and the arrows for its candidates, so no page's script gets those keys.
// Safari sends the Enter that ends the input only afterwards, and marks it with the code 229 alone.
window.addEventListener(
  "keydown",
  (event) => {
    if (event.isComposing || event.keyCode === 229) event.stopImmediatePropagation();
  },
  true,
);

const advice = document.getElementById("own-browser");
const FILE = /(\.\w+|\/(download|file|record)\/)$/;

// WeChat ignores printing and most downloads without a word.
if (navigator.userAgent.includes("MicroMessenger")) {
  advice.hidden = false;
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href]");
    if (!target.closest("[data-print], [download]") && !FILE.test(link?.pathname ?? "")) return;
    advice.open = true;
    advice.scrollIntoView({ block: "center" });
  });
}
