// What a term or a pronoun opens. Hovering shows it for as long as the pointer stays, and a tap or Enter until it is closed.
/* exported addMeanings, closeMeaning */

/** In milliseconds: how long the pointer rests before it opens, and how long it may be away before it closes. */
const HOVERING = 250;
const TAPPABLE = ".term, .reference";

/** @type {{ box: HTMLElement, word: HTMLElement, isPinned: boolean } | undefined} */
let opened;

/** @param {boolean} returnsFocus */
function closeMeaning(returnsFocus = false) {
  opened?.box.remove();
  opened?.word.classList.remove("open");
  if (returnsFocus) opened?.word.focus({ preventScroll: true });
  opened = undefined;
}

/** @param {HTMLElement} word */
function meaningOf(word) {
  const [entry, words] = [document.getElementById(`t${word.dataset.entry}`), word.textContent ?? ""];
  const [name, parts] = [entry?.querySelector("b")?.textContent ?? words, /** @type {Node[]} */ ([])];
  if (word.dataset.means) {
    const there = make("a", { href: word.getAttribute("href") ?? "" }, say("seeThere"));
    parts.push(make("p", {}, say("likelyStandsFor", words, word.dataset.means), " ", there));
  } else if (plain(words) !== plain(name)) {
    parts.push(make("p", {}, say("standsFor", words, name)));
  }
  if (entry) parts.push(make("dl", {}, ...copyOf(entry)));
  return { name, parts };
}

/**
 * Under the word, or over it where there is more room. On a phone the style sheet makes it a sheet instead.
 * @type {(box: HTMLElement, word: HTMLElement) => void}
 */
function placeBeside(box, word) {
  const [GAP, place] = [8, word.getBoundingClientRect()];
  const isBelow = innerHeight - place.bottom > box.offsetHeight + GAP || place.top < innerHeight - place.bottom;
  const left = Math.max(GAP, Math.min(place.left, document.documentElement.clientWidth - box.offsetWidth - GAP));
  box.style.setProperty("--left", `${scrollX + left}px`);
  box.style.setProperty("--top", `${scrollY + (isBelow ? place.bottom + GAP : place.top - box.offsetHeight - GAP)}px`);
  const covered = place.bottom + GAP - box.getBoundingClientRect().top;
  if (getComputedStyle(box).position === "fixed" && covered > 0) scrollBy(0, covered);
}

/** @type {(tapped: HTMLElement, isPinned: boolean) => void} */
function openMeaning(tapped, isPinned) {
  // A term inside a meaning takes that one's place.
  const word = opened?.box.contains(tapped) ? opened.word : tapped;
  const { name, parts } = meaningOf(tapped);
  closeMeaning();
  const close = button("×", () => closeMeaning(true), "close");
  close.setAttribute("aria-label", say("close"));
  const attributes = { class: "meaning", "data-testid": "meaning", role: "dialog", "aria-label": name, tabindex: "-1" };
  const box = make("div", attributes, ...parts, close);
  document.querySelector("main")?.append(box);
  word.classList.add("open");
  opened = { box, word, isPinned };
  placeBeside(box, word);
  if (isPinned) box.focus({ preventScroll: true });
}

/** @type {(event: Event, selector: string) => HTMLElement | null} */
function nearest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Tab leads out of a meaning to its word, and not to the end of the page.
 * @param {KeyboardEvent} event
 */
function leaveByKey(event) {
  if (!opened) return;
  const stops = [opened.box, ...all("a, button", opened.box)];
  const at = stops.findIndex((stop) => stop === event.target);
  const leaves = event.key === "Tab" && at >= 0 && (event.shiftKey ? at <= 1 : at === stops.length - 1);
  if (leaves) event.preventDefault();
  if (leaves || event.key === "Escape") closeMeaning(opened.isPinned);
}

function addMeanings() {
  let timer = 0;
  document.addEventListener("click", (event) => {
    const word = nearest(event, TAPPABLE);
    clearTimeout(timer);
    if (word) {
      event.preventDefault();
      openMeaning(word, true);
    } else if (!nearest(event, ".meaning")) {
      closeMeaning();
    }
  });
  document.addEventListener("pointerover", (event) => {
    clearTimeout(timer);
    const word = nearest(event, TAPPABLE);
    if (event.pointerType !== "mouse" || opened?.isPinned || nearest(event, ".meaning, .open")) return;
    timer = window.setTimeout(() => (word ? openMeaning(word, false) : closeMeaning()), HOVERING);
  });
  document.addEventListener("keydown", leaveByKey);
}
