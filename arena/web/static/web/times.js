// Shows times in the browser's zone, and runs countdowns without trusting its clock.
const local = new Intl.DateTimeFormat(undefined, {
  day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit",
});

export function localise(root) {
  for (const time of root.querySelectorAll("time[data-local]")) {
    time.title ||= time.textContent;
    time.textContent = local.format(new Date(time.dateTime));
  }
}

function clock(total) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const days = Math.floor(total / 86400);
  const rest = `${Math.floor((total % 86400) / 3600)}:${two((total % 3600) / 60)}:${two(total % 60)}`;
  return days ? `${days} d ${rest}` : rest;
}

function countDown(element) {
  const end = Date.now() + 1000 * Number(element.dataset.countdown);
  const timer = setInterval(tick, 250);
  function tick() {
    const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    element.textContent = clock(left);
    if (left > 0) return;
    clearInterval(timer);
    // Spread out, so that a whole hall does not ask at the same instant.
    if ("reload" in element.dataset) setTimeout(() => location.reload(), Math.random() * 1000);
  }
  tick();
}

localise(document);
document.querySelectorAll("[data-countdown]").forEach(countDown);
