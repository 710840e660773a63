// The script of the practice page. Fields named `html` were escaped when the page was written.

/** @typedef {{ term: string, gloss: string, html: string }} Entry */
/** @typedef {{ html: string, answer: string, alsoRight: string[], choices: string[] }} Question */
/** @type {{ entries: Entry[], questions: Question[], simplified: Record<string, string>, labels: Record<string, string> }} */
const { entries, questions, simplified, labels } = JSON.parse(document.getElementById("data")?.textContent ?? "");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(label: string, onclick: () => void) => HTMLButtonElement} */
const button = (label, onclick) => make("button", { type: "button", onclick }, label);

/** @type {(...parts: Node[]) => void} */
const show = (...parts) => document.querySelector("main")?.replaceChildren(...parts);

/** @type {(text: string) => string} */
const plain = (text) => [...text.normalize("NFKC").toLowerCase().replace(/\s/g, "")].map((c) => simplified[c] ?? c).join("");

/** @type {<Item>(items: Item[]) => Item[]} */
const shuffled = (items) => items.map((item) => ({ item, place: Math.random() })).sort((a, b) => a.place - b.place).map(({ item }) => item);

/**
 * Goes through the items in a new order, and then offers the missed ones.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item, done: (right: boolean) => void) => Node} draw
 * @param {Item[]} all
 * @returns {void}
 */
function play(items, draw, all = items) {
  const round = shuffled(items);
  /** @type {Item[]} */
  const missed = [];
  /** @type {(at: number) => void} */
  const step = (at) => {
    if (at === round.length) {
      const retry = missed.length > 0 ? [button(labels.retry, () => play(missed, draw, all))] : [];
      const buttons = make("div", { className: "row" }, ...retry, button(labels.again, () => play(all, draw)));
      return show(make("p", { className: "front" }, `${round.length - missed.length} / ${round.length}`), buttons);
    }
    const drawn = draw(round[at], (right) => {
      if (!right) missed.push(round[at]);
      step(at + 1);
    });
    show(make("small", {}, `${at + 1} / ${round.length}`), drawn);
  };
  step(0);
}

/** @type {(entry: Entry, done: (right: boolean) => void) => Node} */
function card(entry, done) {
  const verdicts = make("div", { className: "row" }, button(labels.knew, () => done(true)), button(labels.missed, () => done(false)));
  const turn = button(labels.turn, () => turn.replaceWith(make("p", { className: "asked", innerHTML: entry.html }), verdicts));
  return make("div", {}, make("p", { className: "front" }, entry.term), turn);
}

/** @type {(question: Question, done: (right: boolean) => void) => Node} */
function ask(question, done) {
  const form = make("form", { className: question.choices.length > 0 ? "choices" : "row" });
  /** @type {(given: string, control: HTMLElement) => void} */
  const judge = (given, control) => {
    const right = [question.answer, ...question.alsoRight].map(plain).includes(plain(given));
    const next = button(labels.next, () => done(right));
    control.className = right ? "right" : "wrong";
    form.querySelectorAll("button, input").forEach((part) => part.setAttribute("disabled", ""));
    form.after(make("p", { role: "status" }, `${right ? "✓" : "✕"} ${question.answer}`), next);
    next.focus();
  };
  for (const choice of shuffled(question.choices)) {
    const pick = button(choice, () => judge(choice, pick));
    form.append(pick);
  }
  if (question.choices.length === 0) {
    const input = make("input", { ariaLabel: labels.answer, autocomplete: "off" });
    form.append(input, make("button", {}, labels.check));
    form.onsubmit = (event) => {
      event.preventDefault();
      judge(input.value, input);
    };
  }
  return make("div", {}, make("p", { className: "asked", innerHTML: question.html }), form);
}

/** @type {(entry: Entry) => Node[]} */
const listed = ({ term, gloss, html }) => [make("dt", {}, `${term} `, make("small", {}, gloss)), make("dd", { innerHTML: html })];

/** @type {[string, () => void][]} */
const views = [
  [labels.glossary, () => show(make("dl", {}, ...entries.flatMap(listed)))],
  [labels.cards, () => play(entries.filter(({ html }) => html), card)],
  [labels.quiz, () => play(questions, ask)],
];
const tabs = views.map(([label, open], chosen) =>
  button(label, () => {
    tabs.forEach((tab, at) => (tab.ariaCurrent = at === chosen ? "page" : null));
    open();
  }),
);
document.querySelector("nav")?.append(...tabs);
tabs[0].click();
