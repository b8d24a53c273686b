// A few conveniences. Every page works without them.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const random = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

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

function peopleIn(row) {
  const [kind, typed] = [row.querySelector("select").value, row.querySelector("input").value];
  if (kind !== "friend") return Number(kind === "open");
  // A piece holds addresses, or is one player's name. Commas inside quotes part nobody.
  const pieces = typed.replace(/"[^"]*"/g, "name").split(/[;；]/.test(typed) ? /[;；]/ : /[,，、]/).filter((piece) => piece.trim());
  const count = (piece) => (piece.match(/[@＠]/g)?.length ?? 0) + Number(!/[@＠]\S*\s*$/.test(piece));
  return Math.max(1, pieces.reduce((sum, piece) => sum + count(piece), 0));
}

// "New game" has an estimate for every number of people, and shows the one that applies.
function showEstimate() {
  const seated = !document.querySelector("[name=no_seat]:checked");
  const rows = all(seated ? ".seat-choice:not(.sixth)" : ".seat-choice");
  const people = Math.max(1, rows.reduce((sum, row) => sum + peopleIn(row), Number(seated)));
  for (const each of all("[data-people]")) each.hidden = Number(each.dataset.people) !== people;
}
document.addEventListener("change", showEstimate);
addEventListener("pageshow", showEstimate);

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
