// Asks the site for a piece of a page, and says so when that fails.
import { element, prefersStillness } from "../web/dom.js";

export async function fillFrom(url, target, { body, waiting }) {
  // Disabling the button instead would take the keyboard's focus from it.
  if (target.querySelector(".working")) return;
  target.replaceChildren(element("p", "notice working", waiting));
  target.scrollIntoView({ block: "nearest" });
  try {
    const response = await fetch(url, { method: "POST", body });
    if (response.redirected) throw new Error("Log in first.");
    if (!response.ok) throw new Error(`The site answered ${response.status}. Reload the page and try again.`);
    target.innerHTML = await response.text();
  } catch (error) {
    const words = error instanceof TypeError ? "The site cannot be reached, or a chosen file has changed: choose it again." : error.message;
    target.replaceChildren(element("p", "notice error", words));
  }
  target.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "instant" : "smooth" });
}
