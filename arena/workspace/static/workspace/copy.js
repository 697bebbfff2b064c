for (const button of document.querySelectorAll("[data-copy]")) {
  // Browsers offer the clipboard only over TLS and on loopback.
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.closest(".pane").querySelector("pre").textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1200);
  });
}
