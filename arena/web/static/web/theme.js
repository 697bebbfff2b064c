// Not a module, so that it runs before the first paint. The admin reads the same key.
{
  const root = document.documentElement;
  root.dataset.theme = localStorage.getItem("theme") ?? "auto";
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const announce = () => document.dispatchEvent(new Event("themechange"));
  systemDark.addEventListener("change", announce);

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    const dark = root.dataset.theme === "auto" ? systemDark.matches : root.dataset.theme === "dark";
    root.dataset.theme = dark ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
    announce();
  });
}
