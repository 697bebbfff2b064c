// The problem pages work without this file. It adds live progress, the preview and confirmations.
const POLL_MS = 1000;
// LaTeX takes a worker's time.
const PREVIEW_DELAY_MS = { md: 250, tex: 1000 };
// A browser takes minutes to lay out a million lines in a box.
const MAX_PASTED_LENGTH = 50_000;

async function followProgress() {
  while (document.querySelector("#live [data-running]")) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const response = await fetch(location.href).catch(() => null);
    if (!response?.ok) continue;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.querySelector("#live [data-running]")) return location.reload();
    document.querySelector("#live").replaceWith(page.querySelector("#live"));
  }
}

function previewWhileTyping(form) {
  let timer;
  const { text, format, csrfmiddlewaretoken: token } = form.elements;
  async function refresh() {
    const asked = text.value;
    const body = new URLSearchParams({ text: asked, format: format.value, csrfmiddlewaretoken: token.value });
    const response = await fetch(form.dataset.preview, { method: "POST", body });
    const html = await response.text();
    if (response.ok && !response.redirected && asked === text.value) {
      document.querySelector("#preview").innerHTML = html;
    }
  }
  form.addEventListener("input", ({ target }) => {
    if (target !== text && target !== format) return;
    clearTimeout(timer);
    timer = setTimeout(refresh, PREVIEW_DELAY_MS[format.value]);
  });
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  const status = event.target.querySelector("[data-while-sending]");
  if (status) status.hidden = event.defaultPrevented;
});

// A large pasted test becomes an upload before it reaches its box.
document.addEventListener("beforeinput", (event) => {
  const box = event.target;
  const upload = ["input", "answer"].includes(box.name) && box.form.elements[`${box.name}_file`];
  if (!upload || !(event.data?.length > MAX_PASTED_LENGTH)) return;
  event.preventDefault();
  const text = [box.value.slice(0, box.selectionStart), event.data, box.value.slice(box.selectionEnd)];
  const transfer = new DataTransfer();
  transfer.items.add(new File(text, `pasted ${box.name}.txt`));
  upload.files = transfer.files;
  box.value = "";
  box.placeholder = "Too large to show, so it is attached as a file.";
});

document.querySelectorAll("form[data-preview]").forEach(previewWhileTyping);
followProgress();
