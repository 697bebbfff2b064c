// Turns the plain form into an editor with drafts. Without script, the form still submits.
import { createEditor } from "../vendor/codemirror.js";
import { draftsFor } from "./drafts.js";
import { fillFrom } from "./fragments.js";

const form = document.getElementById("solution");
const { language, source, file, input, input_file: inputFile } = form.elements;
const setup = JSON.parse(document.getElementById("editor-setup").textContent);
const results = document.getElementById("trial");
const status = document.getElementById("editor-status");
const drafts = draftsFor(setup);
const starter = () => setup.starters[language.value] ?? "";
const draft = () => drafts.read(language.value) ?? starter();
let text;

function save(changed) {
  text = changed;
  drafts.write("(language)", language.value);
  // Once an earlier submission has been changed, a reload must bring the draft back, not that.
  if (new URLSearchParams(location.search).has("from")) history.replaceState(null, "", location.pathname);
  if (!drafts.write(language.value, text === starter() ? null : text)) {
    status.textContent = "This browser has no room to keep this draft, so a reload would lose it.";
  }
}

if (!setup.filled) {
  const wanted = [drafts.read("(language)"), localStorage.getItem("language")];
  language.value = wanted.find((id) => id in setup.extensions) ?? language.value;
}
text = setup.filled ? source.value : draft();
const failingInput = new URLSearchParams(location.hash.slice(1)).get("input");
if (failingInput !== null) {
  drafts.write("(input)", failingInput);
  form.elements.on.value = "input";
}
input.value ||= drafts.read("(input)") ?? "";
input.addEventListener("input", () => {
  inputFile.value = "";
  drafts.write("(input)", input.value || null);
});

const shortcuts = {
  "Mod-Enter": () => document.getElementById("submit").click(),
  "Shift-Enter": run,
  "Mod-s": () => (status.textContent = "Your draft is kept in this browser as you type."),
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
  drafts.write("(language)", id);
  editor.setLanguage(id);
}

// Someone who pastes code and then corrects the language must not lose it.
language.addEventListener("change", () => {
  const untouched = !text.trim() || Object.values(setup.starters).includes(text);
  useLanguage(language.value);
  if (untouched || drafts.read(language.value) !== null) editor.setText(draft());
  else save(text);
});

file.addEventListener("change", () => {
  const name = file.files[0]?.name ?? "";
  const languageOf = (spelling) => [language.value, ...Object.keys(setup.extensions)]
    .find((id) => setup.extensions[id]?.some((extension) => spelling.endsWith(extension)));
  const match = languageOf(name) ?? languageOf(name.toLowerCase());
  if (match && match !== language.value) {
    language.value = match;
    useLanguage(match);
    editor.setText(draft());
  }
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
// Enter in a field would submit the form, and cost a try.
form.addEventListener("keydown", (event) => {
  const asksToRun = event.target === form.elements.seed || (event.target === input && event.shiftKey);
  if (event.key !== "Enter" || !asksToRun) return;
  event.preventDefault();
  run();
});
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

async function run() {
  const button = document.getElementById("run");
  if (!button.disabled) await fillFrom(button.dataset.url, results, { body: new FormData(form), waiting: "Running…" });
}
document.getElementById("run").addEventListener("click", run);
