// A few conveniences. Every page works without them.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const random = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// A page that answered a form is then fetched anew on Back, where a browser would show an error.
history.replaceState(null, "");

document.addEventListener("submit", ({ target }) => {
  for (const field of all("[data-zone]", target)) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const field of all("[data-entropy]", target)) field.value = random();
});

// A pressed button shows that it is working. It stays alive, since a repeat does no harm.
const WORKS_AT_MOST = 35000;
document.addEventListener("submit", ({ submitter }) => {
  if (!submitter) return;
  submitter.ariaBusy = "true";
  setTimeout(() => { submitter.ariaBusy = null; }, WORKS_AT_MOST);
});

// On a page that the Back button brings out of the cache, a press is meant as a new one.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const button of all("button[aria-busy]")) button.ariaBusy = null;
  for (const field of all("[name=once]")) field.value = random();
});

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset.copy) return;
  const source = document.getElementById(target.dataset.copy);
  source.select();
  // The clipboard is closed to pages on plain HTTP, as at home.
  await (navigator.clipboard?.writeText(source.value) ?? document.execCommand("copy"));
  target.textContent = target.dataset.done;
});

document.addEventListener("input", async ({ target }) => {
  const source = target.list?.dataset.source;
  const typed = target.value;
  if (!source || !typed || typed.includes("@")) return;
  const names = await fetch(`${source}?q=${encodeURIComponent(typed)}`).then((answer) => answer.json()).catch(() => []);
  if (target.value === typed) target.list.replaceChildren(...names.map((name) => new Option(name)));
});

function seatsIn(row) {
  const [kind, typed] = [row.querySelector("select").value, row.querySelector("input").value];
  if (kind !== "friend") return Number(kind !== "");
  // A piece holds addresses, or is one player's name. Commas inside quotes part nobody.
  const pieces = typed.replace(/"[^"]*"/g, "name").split(/[;；]/.test(typed) ? /[;；]/ : /[,，、]/).filter((piece) => piece.trim());
  const count = (piece) => (piece.match(/[@＠]/g)?.length ?? 0) + Number(!/[@＠]\S*\s*$/.test(piece));
  return Math.max(1, pieces.reduce((sum, piece) => sum + count(piece), 0));
}

// "New game" shows how long each choice would take for the table as it now is.
const lengths = document.querySelector("[data-estimates]");
let latestQuery;
async function showEstimates() {
  const seated = !document.querySelector("[name=no_seat]:checked");
  const rows = all(seated ? ".seat-choice:not(.sixth)" : ".seat-choice");
  const seats = rows.reduce((sum, row) => sum + seatsIn(row), Number(seated));
  const bots = rows.filter((row) => lengths.dataset.bots.split(" ").includes(row.querySelector("select").value)).length;
  const query = `people=${seats - bots}&bots=${bots}&turn=${document.querySelector("[name=turn_seconds]").value}`;
  if (query === latestQuery) return;
  latestQuery = query;
  const texts = await fetch(`${lengths.dataset.estimates}?${query}`).then((answer) => answer.json()).catch(() => ({}));
  if (query === latestQuery) for (const each of all("[data-estimate]")) each.textContent = texts[each.dataset.estimate] ?? "";
}
if (lengths) {
  document.addEventListener("change", showEstimates);
  addEventListener("pageshow", showEstimates);
}

// A link to a folded panel unfolds it.
document.addEventListener("click", ({ target }) => {
  const name = target.closest("a[href^='#']")?.hash.slice(1);
  const panel = name && document.getElementById(name);
  if (panel instanceof HTMLDetailsElement) panel.open = true;
});

document.addEventListener("keydown", ({ key, altKey, metaKey }) => {
  const step = { ArrowLeft: "prev", ArrowRight: "next" }[key];
  if (step && !altKey && !metaKey) document.querySelector(`a[rel=${step}]`)?.click();
});

// A visitor with no account is sent times in UTC.
function showLocalTimes() {
  const parts = { weekday: "short", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZoneName: "short" };
  for (const time of all("time[datetime]")) time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, parts);
}
showLocalTimes();
document.addEventListener("shown", showLocalTimes);
