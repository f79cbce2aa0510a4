// The theme's "auto" follows the system in CSS alone. Activities need to be told, as Colab tells them.
const system = matchMedia("(prefers-color-scheme: dark)");

function announceTheme() {
  const chosen = document.body.dataset.theme;
  const dark = chosen === "dark" || (chosen !== "light" && system.matches);
  document.documentElement.setAttribute("theme", dark ? "dark" : "light");
}

system.addEventListener("change", announceTheme);
new MutationObserver(announceTheme).observe(document.body, { attributeFilter: ["data-theme"] });
announceTheme();
