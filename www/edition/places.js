// One chapter shows at a time. Links lead between them, Back returns, and the page opens where he left it.
/* exported addPlaces, goTo */

/** @typedef {{ chapter: string, share: number }} Place With how far down the page it is. */

/** In milliseconds. */
const SCROLLING = 300;

/** @returns {Place} */
function currentPlace() {
  return { chapter: all("article:not([hidden])")[0]?.id, share: scrollY / document.documentElement.scrollHeight };
}

/** @param {HTMLElement} chapter */
function showChapter(chapter) {
  if (!chapter.hidden) return;
  for (const article of all("article")) article.hidden = article !== chapter;
  for (const link of all("#contents > ul > li > a")) {
    if (link.getAttribute("href") === `#${chapter.id}`) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  chapter.querySelector(".study")?.dispatchEvent(new Event("shown"));
  // A keyboard must reach whatever scrolls sideways.
  for (const wide of all(".wide", chapter).filter((wide) => wide.scrollWidth > wide.clientWidth)) wide.tabIndex = 0;
}

/** @param {Place | null} place */
function returnTo(place) {
  const chapter = all("article").find(({ id }) => id === place?.chapter);
  showChapter(chapter ?? all("article")[0]);
  scrollTo(0, chapter && place ? place.share * document.documentElement.scrollHeight : 0);
}

/** @param {HTMLElement} target */
function reveal(target) {
  const chapter = target.closest("article");
  if (!chapter) return;
  showChapter(chapter);
  if (target.closest("dl[hidden]")) target.closest(".study")?.dispatchEvent(new Event("wanted"));
  const block = /** @type {HTMLElement} */ (target.tagName === "SPAN" ? target.closest("tr, li, p, pre, h3, h4, h5, h6, article") : target);
  const isPassage = !block.matches("article, .study, h3, h4, h5, h6");
  for (const earlier of all(".arrived")) earlier.classList.remove("arrived");
  block.classList.toggle("arrived", isPassage);
  block.tabIndex = -1;
  block.focus({ preventScroll: true });
  block.scrollIntoView({ block: isPassage && block.offsetHeight < innerHeight / 2 ? "center" : "start" });
}

/** @param {HTMLElement} target */
function goTo(target) {
  closeMeaning();
  showContents(false);
  history.replaceState(currentPlace(), "");
  reveal(target);
  // Inside the app, the page has no address of its own.
  history.pushState(currentPlace(), "", target.id && location.protocol !== "about:" ? `#${target.id}` : undefined);
  remember(data.id, currentPlace());
}

/**
 * On a phone, where they cover the text.
 * @param {boolean} isShown
 */
function showContents(isShown) {
  document.documentElement.classList.toggle("in-contents", isShown);
  document.querySelector(".opener")?.setAttribute("aria-expanded", String(isShown));
}

/** @param {HTMLElement[]} chapters */
function linkNeighbours(chapters) {
  /** @type {(label: string, other: HTMLElement | undefined) => Node[]} */
  const link = (label, other) =>
    other ? [make("a", { href: `#${other.id}`, class: label }, say(label, other.querySelector("h2")?.textContent ?? ""))] : [];
  chapters.forEach((chapter, at) => {
    const links = [...link("previousChapter", chapters[at - 1]), ...link("nextChapter", chapters[at + 1])];
    chapter.append(make("p", { class: "neighbours" }, ...links));
  });
}

function addPlaces() {
  const chapters = all("article");
  if (chapters.length === 0) return;
  for (const chapter of chapters) chapter.hidden = true;
  linkNeighbours(chapters);
  const opener = button(say("contents"), () => showContents(opener.getAttribute("aria-expanded") !== "true"), "opener");
  document.querySelector("header")?.prepend(opener);
  showContents(false);

  /** @param {string | null | undefined} hash */
  const targetOf = (hash) => document.getElementById(hash?.slice(1) ?? "");
  document.addEventListener("click", (event) => {
    const link = nearest(event, "a[href^='#']:not(.term, .reference)");
    const target = targetOf(link?.getAttribute("href"));
    if (link) event.preventDefault();
    if (target) goTo(target);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && showContents(false));

  /** @param {Place | null} place */
  const arrive = (place) => {
    const target = targetOf(location.hash);
    closeMeaning();
    if (target && !history.state) reveal(target);
    else returnTo(place);
  };
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => arrive(history.state));
  let timer = 0;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => remember(data.id, currentPlace()), SCROLLING);
  });
  const left = /** @type {Place | null} */ (recall(data.id));
  returnTo(left);
  arrive(left ?? history.state);
}
