// Searches the entries and the text of every chapter, in either script.
/* exported addSearch */

/** @typedef {{ element: HTMLElement, words: string, name?: string }} Searched In their plain forms. An entry has a name. */

const MOST_MATCHES = 50;
/** So many characters are shown before a match, and so many in all. */
const BEFORE_MATCH = 15;
const EXCERPT = 70;

/** @returns {Searched[]} */
function searchable() {
  const entries = all(".study dl > [id]").map((element) => {
    const [name, ...others] = all("dt > *, .definition, .also", element).map((part) => plain(part.textContent ?? ""));
    return { element, name, words: [name, ...others].join(" ") };
  });
  const passages = all(".text > :not(ul, div), .text li, .text tr");
  return [...entries, ...passages.map((element) => ({ element, words: plain(element.textContent ?? "") }))];
}

/** @type {(text: string, wanted: string) => (Node | string)[]} */
function excerpt(text, wanted) {
  const characters = [...text];
  const forms = characters.map(plain);
  // By code unit of the plain form, the character that it came from.
  const origins = forms.flatMap((form, at) => Array(form.length).fill(at));
  const found = forms.join("").indexOf(wanted);
  const [from, to] = found < 0 ? [0, 0] : [origins[found], origins[found + wanted.length - 1] + 1];
  const start = Math.max(0, from - BEFORE_MATCH);
  const end = Math.max(to, start + EXCERPT);
  /** @type {(first: number, last: number) => string} */
  const part = (first, last) => characters.slice(first, last).join("");
  const [before, after] = [start > 0 ? "…" : "", end < characters.length ? "…" : ""];
  return [before + part(start, from), make("mark", {}, part(from, to)), part(to, end) + after];
}

/** @type {(match: Searched, wanted: string) => HTMLElement} */
function matchRow({ element, name }, wanted) {
  const heading = name ? element.querySelector("dt") : element.closest("article")?.querySelector("h2");
  const body = name ? element.querySelector(".definition") : element;
  const title = make(name ? "b" : "small", {}, heading?.textContent ?? "");
  const row = button("", () => goTo(element));
  row.append(title, make("span", {}, ...excerpt(body?.textContent ?? "", wanted)));
  return make("li", {}, row);
}

function addSearch() {
  const input = make("input", { type: "search", placeholder: say("search"), "aria-label": say("search") });
  const [count, list] = [make("p", { class: "note", role: "status" }), make("ul", {})];
  const results = make("div", { class: "results", hidden: "" }, count, list);
  /** @type {Searched[] | undefined} */
  let searched;

  function search() {
    const [wanted, parts] = [plain(input.value), input.value.trim().split(/\s+/).map(plain)];
    results.hidden = wanted === "";
    if (results.hidden) return;
    searched ??= searchable();
    /** @param {Searched} match */
    const rank = ({ name }) => (name === wanted ? 0 : name?.includes(wanted) ? 1 : 2);
    const matches = searched.filter(({ words }) => parts.every((part) => words.includes(part))).sort((a, b) => rank(a) - rank(b));
    const more = matches.length > MOST_MATCHES ? ` · ${say("foundMore", MOST_MATCHES)}` : "";
    count.textContent = say("found", matches.length) + more;
    list.replaceChildren(...matches.slice(0, MOST_MATCHES).map((match) => matchRow(match, match.words.includes(wanted) ? wanted : parts[0])));
  }

  const form = make("form", { role: "search" }, input, results);
  document.querySelector("header")?.append(form);
  input.addEventListener("input", search);
  input.addEventListener("click", search);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  form.addEventListener("keydown", ({ key }) => (results.hidden ||= key === "Escape"));
  for (const name of ["click", "focusin"]) {
    document.addEventListener(name, (event) => (results.hidden ||= !nearest(event, "[role=search]")));
  }
  list.addEventListener("click", () => (results.hidden = true));
}
