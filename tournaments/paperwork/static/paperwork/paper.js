// A page's margin can only print what the stylesheet knows, and the stylesheet is one for all.

const { footer } = document.querySelector("[data-footer]").dataset;
document.documentElement.style.setProperty("--footer", `"${CSS.escape(footer)}"`);

// Safari and Firefox print nothing in a margin, and Safari before 18.2 ignores @page altogether.
document.querySelector(".paper").classList.toggle("own-margins", "CSSMarginRule" in window);
