// The whole document goes full screen, so that the table scrolls as it always does.
export function offerFullScreen(button) {
  const root = document.documentElement;
  const toggle = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
  button.hidden = !document.fullscreenEnabled;
  button.onclick = toggle;
  document.addEventListener("fullscreenchange", () => {
    root.classList.toggle("projecting", Boolean(document.fullscreenElement));
    dispatchEvent(new Event("resize"));
  });
  onShortcut({ f: toggle });
}

/** Keys that mean something to the focused control are left to it. */
export function onShortcut(actions) {
  document.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    const presses = event.key === " " || event.key === "Enter";
    if (event.target.matches(presses ? "input, button, a, summary" : "input")) return;
    event.preventDefault();
    action();
  });
}
