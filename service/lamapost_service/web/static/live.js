// Keeps a page up to date with no reload. Every page works without this.
//
// main[data-follow]  the page waits for news, and then fetches itself again
// [data-live]        a part, with an id, that is made to equal the fetched one
// [data-in-place]    forms in here, and links with ?queries, are answered on the page

const WAIT_BETWEEN_POLLS = document.querySelector(".live-table, #review") ? 1000 : 4000;
const WAIT_IN_BACKGROUND = 15000;
// Rereads the page even when the feed is silent, for its clocks and the public lobby.
const STALE_AFTER = 60000;
// Longer than the server holds a request for news. A dead line gives no error of its own.
const GIVE_UP_AFTER = 35000;
// After an answer other buttons slide under the finger, where a second tap would press them.
const DEAF_AFTER_ANSWER = 500;
const NOTE_STAYS = 5000;
// A timer that is this late shows that the device slept, and its open request may be dead.
const SLEPT_AFTER = 3000;

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const paragraph = (textContent, more) => Object.assign(document.createElement("p"), { textContent, ...more });
const main = document.querySelector("main");
const notes = byId("notes");
const offline = paragraph(main.dataset.offline, { id: "offline", className: "note wrong" });
const heard = new Set(all("[data-event]").map((line) => line.dataset.event));
const announced = new Map();
const sending = new WeakSet();
let interruption = new AbortController();
let updates = Promise.resolve();
let leaving = false;
let newsSeen = "";
let noteTimer;

// Changing the page. Nodes are kept wherever they can be, and with them focus and what was typed.

function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const names = ["id", "name", "data-event", "aria-label"].map((name) => node.getAttribute(name));
  const purpose = node.matches("form") ? node.querySelector("[name=form]") : node.closest("button");
  return [node.nodeName, ...names, node.classList[0], purpose?.value].join();
}

function patch(node, fresh) {
  if (!(node instanceof Element)) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return;
  }
  // A fetched page is parsed as if scripts were off.
  if (node.matches("noscript")) return;
  // Until a form has had its answer, sending it again must count as a repeat.
  if (node.matches("[name=once]")) return;
  // With no option marked as selected, the first is the page's choice and not the reader's.
  const chosen = node.matches("select") && node.selectedOptions[0] !== (node.querySelector("[selected]") ?? node.options[0]) && node.value;
  const readers = (name) => name === "open" || (name === "tabindex" && node === document.activeElement);
  for (const { name } of [...node.attributes]) if (!fresh.hasAttribute(name) && !readers(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value && !readers(name)) node.setAttribute(name, value);
  patchChildren(node, fresh);
  if (chosen !== false && [...node.options].some((option) => option.value === chosen)) node.value = chosen;
}

function patchChildren(node, fresh) {
  const unused = new Map([...node.childNodes].map((child) => [child, identity(child)]));
  const wanted = [...fresh.childNodes].map((child) => {
    const sought = identity(child);
    const [kept] = [...unused].find(([, known]) => known === sought) ?? [];
    if (!kept) return child;
    unused.delete(kept);
    patch(kept, child);
    return kept;
  });
  for (const child of unused.keys()) child.remove();
  // The rest are arranged around what has the focus: moving it would end a word being composed.
  const fixed = wanted.findIndex((child) => child.contains(document.activeElement));
  let last = null;
  wanted.forEach((child, place) => {
    const there = last ? last.nextSibling : node.firstChild;
    if (child !== there && place !== fixed) node.insertBefore(child, there);
    last = child;
  });
}

function focusOn(part) {
  if (part.tabIndex < 0) part.tabIndex = -1;
  part.focus({ preventScroll: true });
}

function inSight(part) {
  const { top, bottom } = part.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// What the reader is at: the field that they type in, or else what is in sight, topmost first.
function placesInSight() {
  const parts = all("[data-live] :is(.felt, .panel, .talk li)").filter((part) => part.getBoundingClientRect().bottom > innerHeight / 4);
  const innermost = parts.filter((part) => !part.querySelector(".talk li"));
  const places = scrollY > 0 ? [...all("[data-live] :is(input, select):focus"), ...innermost] : [];
  return places.filter(inSight).map((part) => [part, part.getBoundingClientRect().top]);
}

function show(page) {
  // Another tab has signed in as someone else, whose cards must not appear under this name.
  if (page.querySelector("main").dataset.reader !== main.dataset.reader) {
    leaveFor(location.pathname + location.search);
    return [];
  }
  const places = placesInSight();
  const focus = all(":focus-within", main).reverse();
  document.title = page.title;
  // The result tells of the last move, and a note would cover its buttons.
  if (page.querySelector(".over") && !document.querySelector(".over")) notes.replaceChildren();
  for (const fresh of all("[data-live]", page)) if (byId(fresh.id)) patch(byId(fresh.id), fresh);
  const focused = focus.find((part) => part.isConnected);
  if (focused && focused !== document.activeElement) focusOn(focused);
  const [place, top] = places.find(([part]) => part.isConnected) ?? [];
  if (place) scrollBy(0, place.getBoundingClientRect().top - top);
  markNews();
  forgetAnnounced();
  document.dispatchEvent(new Event("shown"));
  const news = [...all(".log [data-event]").reverse(), ...all(".talk li")].filter((line) => !heard.has(line.dataset.event));
  for (const line of news) heard.add(line.dataset.event);
  return news;
}

// Telling the reader.

const wordsOf = (line) => [...line.childNodes].filter((part) => part.nodeName !== "DETAILS").map((part) => part.textContent).join("");
const eventAndWords = (line) => `${line.dataset.event} ${wordsOf(line).trim()}`;

function announce(lines) {
  for (const line of lines) {
    const round = line.closest(".round")?.ariaLabel;
    const told = byId("announcer").appendChild(paragraph((round ? `${round}: ` : "") + wordsOf(line)));
    if (line.dataset.event) announced.set(told, eventAndWords(line));
  }
}

// The hidden log keeps no more than the page shows: no removed or blocked talk, and no old name.
function forgetAnnounced() {
  const shown = new Set(all("[data-event]").map(eventAndWords));
  for (const [told, line] of announced) {
    if (shown.has(line)) continue;
    told.remove();
    announced.delete(told);
  }
}

function announceNews(news) {
  const moved = news.some((line) => line.closest(".log"));
  announce([...news, ...(moved ? all(".prompt strong") : [])]);
}

function showNotes(fresh) {
  notes.replaceChildren(...fresh);
  notes.className = "floating";
  // An alert is spoken as it appears, but a status only if it was there before.
  announce(all("[role=status]", notes));
  clearTimeout(noteTimer);
  if (!notes.querySelector(".wrong")) noteTimer = setTimeout(() => notes.replaceChildren(), NOTE_STAYS);
}

const wrong = (text) => paragraph(text, { className: "note wrong", role: "alert" });

function showOffline(down) {
  if (down && !offline.isConnected) announce([main.appendChild(offline)]);
  if (!down) offline.remove();
}

// A browser may refuse to store anything.
function stored(name, value) {
  try {
    const key = `${name} ${location.pathname}`;
    if (value) sessionStorage.setItem(key, value);
    else if (value === "") sessionStorage.removeItem(key);
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

// Talk and endings can arrive while the reader is further down the page.
const mainNews = () => all("#news :is(.said, .ending)").map((part) => part.textContent).join();
const hasUnseenNews = () => !["", newsSeen].includes(mainNews());

function markNews() {
  const sign = byId("news-sign");
  if (!sign) return;
  const onlyTalk = !document.querySelector("#news .ending") && document.querySelector(".talk li:last-child");
  if (!document.hidden && [byId("news"), onlyTalk].some((part) => part && inSight(part))) newsSeen = mainNews();
  // The sign points up, and a finished table has its news below the result.
  sign.hidden = !hasUnseenNews() || byId("news").getBoundingClientRect().top > 0;
}

// Talking to the server.

async function ask(address, { notesFor = "none", signal, ...options } = {}) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), GIVE_UP_AFTER);
  signal?.addEventListener("abort", () => request.abort());
  try {
    const answer = await fetch(address, { headers: { "X-Notes-For": notesFor }, signal: request.signal, ...options });
    const text = await answer.text();
    if (answer.status >= 500) throw new Error(answer.statusText);
    return { answer, text };
  } finally {
    clearTimeout(timer);
  }
}

async function read(address, options) {
  const { answer, text } = await ask(address, options);
  if (answer.ok && !answer.redirected) return text;
  // Signed out, or no longer at this table: the page itself says what to do.
  if (answer.redirected || [404, 409].includes(answer.status)) leaveFor(location.pathname + location.search);
  throw new Error(answer.statusText);
}

function leaveFor(address) {
  if (!leaving) location.assign(address);
  leaving = true;
}

// Updates run one after another, so that an older page never replaces a newer one.
function inTurn(update) {
  const done = updates.then(update);
  updates = done.catch(() => {});
  return done;
}

const parse = (text) => new DOMParser().parseFromString(text, "text/html");

async function refresh() {
  const page = parse(await read(location.href));
  const news = show(page);
  announceNews(news);
  // A note that came with the page was about the game as it then stood.
  if (news.length && !notes.className) notes.replaceChildren();
  return page.querySelector("main").dataset.follow;
}

async function follow(cursor) {
  let readAt = Date.now();
  const rest = (time) => new Promise((wake) => {
    setTimeout(wake, time);
    interruption.signal.addEventListener("abort", wake);
  });
  while (cursor !== undefined) {
    const { signal } = (interruption = new AbortController());
    // A browser has few connections to a host, so a tab in the background holds none open.
    const waits = cursor && !document.hidden;
    if (!waits || offline.isConnected) await rest(document.hidden ? WAIT_IN_BACKGROUND : WAIT_BETWEEN_POLLS);
    try {
      const due = () => !cursor || offline.isConnected || Date.now() - readAt > STALE_AFTER;
      const address = `${main.dataset.feed}?after=${cursor}${waits ? "&wait" : ""}`;
      if (due() || JSON.parse(await read(address, { signal })).news) [cursor, readAt] = [await inTurn(refresh), Date.now()];
      showOffline(false);
    } catch {
      if (leaving) await rest(WAIT_BETWEEN_POLLS);
      else if (!signal.aborted) showOffline(true);
    }
  }
}

function goToNextRound() {
  const next = document.querySelector("[data-due]")?.closest(".round");
  if (next && !mainNews()) next.scrollIntoView();
  else scrollTo(0, 0);
  if (next) focusOn(next);
}

const typedIn = (form) => all("input:not([type=hidden]), select", form).map((field) => field.value).join("\n");

async function send(form, body, typed) {
  // A button named "action" hides the form's own property of that name.
  const { answer, text } = await ask(form.getAttribute("action"), { method: "POST", body, notesFor: location.pathname });
  showOffline(false);
  form.elements.once.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const reached = new URL(answer.url);
  // Another page's refusal is told here, since opening that page would not repeat it.
  if (reached.pathname !== location.pathname && (answer.ok || answer.redirected)) return leaveFor(answer.url);
  const page = parse(text);
  const told = [...(page.getElementById("notes")?.children ?? [])];
  // An error page has no notes, and says what went wrong in its first paragraph.
  if (!answer.ok) return showNotes(told.length ? told : [wrong(page.querySelector("main p").textContent)]);
  // On a slow line the reader may have typed on.
  if (typedIn(form) === typed) form.reset();
  else for (const field of all("[data-draft]", form)) if (field.value.startsWith(typed)) field.value = field.value.slice(typed.length).trimStart();
  keepDraft();
  showNotes(told);
  if (reached.search === location.search) announceNews(show(page));
  else await refresh().catch(() => showOffline(true));
  if (body.has("action") && byId("rounds")) goToNextRound();
}

const unsent = () => showNotes([wrong(notes.dataset.unsent)]);

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.closest("[data-in-place]")) {
    leaving = true;
    return;
  }
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  main.ariaBusy = "true";
  const [body, typed] = [new URLSearchParams(new FormData(form, event.submitter)), typedIn(form)];
  // A move marks the news as seen, which it is not while it lies off the screen.
  if (hasUnseenNews()) body.delete("seen");
  await inTurn(() => send(form, body, typed)).catch(unsent);
  sending.delete(form);
  for (const button of all("[aria-busy]", form)) button.ariaBusy = null;
  setTimeout(() => { main.ariaBusy = null; }, DEAF_AFTER_ANSWER);
});

document.addEventListener("click", (event) => {
  if (notes.matches(".floating:has(.wrong)")) notes.replaceChildren();
  const link = event.target.closest("[data-in-place] a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  inTurn(async () => {
    const address = link.search;
    show(parse(await read(address)));
    history.replaceState(null, "", address);
  }).catch(unsent);
});

// A draft outlasts a look at another page, and a reload.
const keepDraft = () => all("[data-draft]").forEach((field) => stored("draft", field.value));
for (const field of all("[data-draft]")) field.value ||= stored("draft") ?? "";
document.addEventListener("input", keepDraft);

addEventListener("pageshow", () => { leaving = false; });
addEventListener("scroll", markNews, { passive: true });
addEventListener("offline", () => showOffline(true));
addEventListener("online", () => interruption.abort());
document.addEventListener("visibilitychange", () => interruption.abort());
document.addEventListener("visibilitychange", markNews);

let awakeAt = Date.now();
setInterval(() => {
  if (!document.hidden && Date.now() - awakeAt > SLEPT_AFTER) interruption.abort();
  awakeAt = Date.now();
}, 1000);

markNews();
follow(main.dataset.follow);
