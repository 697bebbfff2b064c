// Turns the plain form into an editor with drafts. Without script, the form still submits.
import { createEditor } from "../vendor/codemirror.js";
import { fillFrom } from "./fragments.js";

const form = document.getElementById("solution");
const { language, source, file } = form.elements;
const setup = JSON.parse(document.getElementById("editor-setup").textContent);
const results = document.getElementById("trial");
const status = document.getElementById("editor-status");
const draftKey = () => `draft:${setup.draft}:${language.value}`;
const starter = () => setup.starters[language.value] ?? "";
const draft = () => localStorage.getItem(draftKey()) ?? starter();
let text;

function save(changed) {
  text = changed;
  if (text === starter()) localStorage.removeItem(draftKey());
  else localStorage.setItem(draftKey(), text);
}

if (!setup.filled) {
  const wanted = [`language:${setup.draft}`, "language"].map((key) => localStorage.getItem(key));
  language.value = wanted.find((id) => id in setup.extensions) ?? language.value;
}
text = setup.filled ? source.value : draft();

const shortcuts = {
  "Mod-Enter": () => form.requestSubmit(document.getElementById("submit")),
  "Shift-Enter": () => document.getElementById("run").click(),
};
const editor = createEditor({
  parent: document.getElementById("editor"),
  doc: text,
  language: language.value,
  label: "Source code",
  nonce: setup.nonce,
  onChange: save,
  keys: shortcuts,
});
source.hidden = true;
form.querySelectorAll("[data-needs-script]").forEach((element) => (element.hidden = false));

function useLanguage(id) {
  language.value = id;
  localStorage.setItem("language", id);
  localStorage.setItem(`language:${setup.draft}`, id);
  editor.setLanguage(id);
}

// Someone who pastes code and then corrects the language must not lose it.
language.addEventListener("change", () => {
  const untouched = !text.trim() || Object.values(setup.starters).includes(text);
  useLanguage(language.value);
  if (untouched || localStorage.getItem(draftKey()) !== null) editor.setText(draft());
  else save(text);
});

file.addEventListener("change", () => {
  const name = file.files[0]?.name ?? "";
  const fits = (id) => setup.extensions[id]?.some((extension) => name.endsWith(extension));
  const match = [language.value, ...Object.keys(setup.extensions)].find(fits);
  if (match) language.value = match;
  status.textContent = name ? `${name} will be used in place of the editor's text.` : "";
  document.getElementById("forget-file").hidden = !name;
});

document.getElementById("forget-file").addEventListener("click", () => {
  file.value = "";
  file.dispatchEvent(new Event("change"));
});

document.getElementById("reset").addEventListener("click", () => {
  editor.setText(starter());
  status.textContent = "Back to the starter code. Ctrl+Z brings yours back.";
});

form.addEventListener("formdata", (event) => event.formData.set("source", text));
// Coming back to this page and submitting again is a new submission, unlike a double click.
addEventListener("pageshow", () => {
  form.elements.request_key.value = crypto.getRandomValues(new BigUint64Array(1))[0];
});

function showTrialFields() {
  for (const field of form.querySelectorAll("[data-on]")) {
    field.hidden = field.dataset.on !== form.elements.on.value;
  }
}
form.elements.on.addEventListener("change", showTrialFields);
showTrialFields();

document.getElementById("run").addEventListener("click", async ({ currentTarget: button }) => {
  await fillFrom(button.dataset.url, results, { body: new FormData(form), button, waiting: "Running…" });
  results.scrollIntoView({ block: "nearest", behavior: "smooth" });
});
