// A page's margin can only print what the stylesheet knows, and the stylesheet is one for all.

const { footer } = document.querySelector("[data-footer]").dataset;
document.documentElement.style.setProperty("--footer", `"${CSS.escape(footer)}"`);
