// Asks the site for a piece of a page, and says so when that fails.
function notice(kind, words) {
  return Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent: words });
}

export async function fillFrom(url, target, { body, button, waiting }) {
  button.disabled = true;
  target.replaceChildren(notice("", waiting));
  try {
    const response = await fetch(url, { method: "POST", body });
    if (response.redirected) throw new Error("Log in first.");
    if (!response.ok) throw new Error(`The site answered ${response.status}. Reload the page and try again.`);
    target.innerHTML = await response.text();
  } catch (error) {
    const unreachable = error instanceof TypeError;
    target.replaceChildren(notice("error", unreachable ? "The site cannot be reached." : error.message));
  }
  button.disabled = false;
}
