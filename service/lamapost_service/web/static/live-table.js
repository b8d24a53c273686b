// What a live table adds to its page: moving cards, sounds and a running clock.
// live.js changes the page, and says so with the event "shown".

const FLIGHT = 450;
const HURRY_AT_SECONDS = 10;
// Each note is [hertz, starts after, lasts], in seconds.
const SOUNDS = {
  play: [[520, 0, 0.09]],
  draw: [[260, 0, 0.07], [330, 0.06, 0.07]],
  quit: [[390, 0, 0.12], [260, 0.12, 0.2]],
  yourTurn: [[660, 0.3, 0.14], [880, 0.44, 0.3]],
  round: [[523, 0, 0.14], [659, 0.13, 0.14], [784, 0.26, 0.14], [1047, 0.39, 0.4]],
};

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
let boards = readBoards();
let soundIsOn = storage((kept) => kept.getItem("sound")) !== "off";
let audio;
let clocks = [];
let wakeLock;

// A browser may refuse to store anything.
function storage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

// Sound.

function sound(name) {
  if (!soundIsOn || document.hidden || audio?.state !== "running") return;
  for (const [frequency, after, lasts] of SOUNDS[name]) {
    const start = audio.currentTime + after;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + lasts);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + lasts);
  }
}

// Browsers allow sound only once the page has been touched.
async function allowSound() {
  if (!soundIsOn || !window.AudioContext) return;
  audio ??= new AudioContext();
  await audio.resume().catch(() => {});
}

const showSoundSwitch = () => document.getElementById("sound")?.setAttribute("aria-pressed", soundIsOn);

document.addEventListener("click", async ({ target }) => {
  const switched = target.closest("#sound");
  if (switched) {
    soundIsOn = !soundIsOn;
    storage((kept) => kept.setItem("sound", soundIsOn ? "on" : "off"));
    showSoundSwitch();
  }
  await allowSound();
  if (switched) sound("play");
});

// Moving cards.

function readBoards() {
  return new Map(all("[data-moves]").map(({ dataset, parentElement: felt }) => [dataset.game, {
    felt,
    turn: Number(dataset.turn),
    round: dataset.round,
    moves: JSON.parse(dataset.moves),
    top: felt.querySelector(".top-card .card").cloneNode(true),
    isMine: Boolean(felt.querySelector(".choosing")),
  }]));
}

function offset(from, to) {
  const [a, b] = [from, to].map((part) => part.getBoundingClientRect());
  return `${b.x + b.width / 2 - a.x - a.width / 2}px ${b.y + b.height / 2 - a.y - a.height / 2}px`;
}

// A copy lies over the original for as long as its animation lasts.
function layCopy(copy, original, frames) {
  const { x, y, width, height } = original.getBoundingClientRect();
  const [ownWidth, ownHeight] = [original.clientWidth, original.clientHeight];
  copy.setAttribute("aria-hidden", "true");
  copy.classList.add("loose");
  // A card that lies askew has a larger box than itself.
  copy.style.left = `${scrollX + x + (width - ownWidth) / 2}px`;
  copy.style.top = `${scrollY + y + (height - ownHeight) / 2}px`;
  copy.style.width = `${ownWidth}px`;
  document.body.append(copy);
  copy.animate(frames, { duration: FLIGHT, easing: "ease-out" }).finished.finally(() => copy.remove());
}

function moveCard({ felt }, move, oldTop) {
  const seat = felt.querySelector(`.seat.s${move.seat}:not(.own)`) ?? felt.querySelector(".hand") ?? felt;
  const [top, pile] = [".top-card .card", ".pile .card"].map((part) => felt.querySelector(part));
  if (move.type === "play") {
    layCopy(oldTop, top, { rotate: ["3deg", "3deg"] });
    layCopy(top.cloneNode(true), top, { translate: [offset(top, seat), "0 0"], scale: [0.5, 1.25, 1], rotate: ["-25deg", "3deg"] });
    top.animate({ opacity: [0, 0] }, FLIGHT);
  } else if (move.type === "draw") {
    layCopy(pile.cloneNode(true), pile, { translate: ["0 0", offset(pile, seat)], scale: [1.2, 0.6], opacity: [1, 1, 0] });
  } else {
    seat.animate({ rotate: ["0deg", "-5deg", "5deg", "0deg"] }, FLIGHT);
  }
}

function showMoves() {
  const before = boards;
  boards = readBoards();
  if ([...before].some(([id, old]) => boards.get(id)?.round !== old.round)) sound("round");
  const comesUp = [...boards].some(([id, board]) => board.isMine && board.turn !== before.get(id)?.turn);
  const isTyping = document.activeElement.matches("input");
  if (!isTyping && (comesUp || !before.size !== !boards.size)) scrollTo(0, 0);
  if (comesUp) sound("yourTurn");
  for (const [id, board] of boards) {
    const old = before.get(id);
    const moves = old ? board.moves.filter((move) => move.turn >= old.turn) : [];
    const latest = moves.findLast((move) => move.type !== "quit") ?? moves.at(-1);
    if (latest) sound(latest.type);
    if (latest && !lessMotion.matches && !document.hidden) moveCard(board, latest, old.top);
  }
}

// The clock. It counts from what the server said was left, so a phone's own time may be wrong.

function setClocks() {
  clocks = all(".clock[data-left]").map((part) => ({ part, end: Date.now() + 1000 * part.dataset.left }));
  runClocks();
}

// A clock is drawn only when its second changes, which spares a phone's battery.
function runClocks() {
  for (const clock of clocks) {
    const left = Math.max(0, Math.ceil((clock.end - Date.now()) / 1000));
    if (left === clock.shown) continue;
    clock.shown = left;
    clock.part.querySelector("progress").value = left;
    clock.part.querySelector("b").textContent = left < 60 ? left : `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
    clock.part.classList.toggle("hurry", left <= HURRY_AT_SECONDS);
  }
}

// A phone would otherwise go dark between its turns.
async function keepScreenOn() {
  const wanted = Boolean(document.querySelector(".gathering, .clock"));
  if (!wanted) wakeLock?.release();
  else if (!wakeLock || wakeLock.released) wakeLock = await navigator.wakeLock?.request().catch(() => null);
}

for (const update of [showMoves, setClocks, showSoundSwitch, keepScreenOn]) {
  document.addEventListener("shown", update);
  update();
}
setInterval(runClocks, 200);
if (navigator.userActivation?.hasBeenActive) allowSound();
