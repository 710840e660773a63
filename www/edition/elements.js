// The students' page: its data, and small helpers. The files of this folder are joined into one script, and none
// does anything until start.js calls it. See src/export/write/edition/.
/* exported data, make, button, all, say, plain, shuffled, copyOf */

/**
 * @typedef {object} Question
 * @property {string} id
 * @property {string} entry The `data-of` of its subject.
 * @property {string} html It was escaped when the page was written.
 * @property {string} answer
 * @property {string[]} alsoRight
 * @property {string[]} choices
 */
/** @type {{ id: string, questions: Question[], simplified: Record<string, string>, labels: Record<string, string> }} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {(label: string, onclick: () => void, className?: string) => HTMLButtonElement} */
function button(label, onclick, className = "") {
  return Object.assign(make("button", { type: "button" }, label), { onclick, className });
}

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @type {(label: string, ...values: (string | number)[]) => string} */
function say(label, ...values) {
  return data.labels[label].replace(/\{\}/g, () => String(values.shift()));
}

/**
 * Whatever its script, case, width and spacing.
 * @param {string} text
 */
function plain(text) {
  const unspaced = text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  return unspaced.replace(/[\u4e00-\u9fff]/g, (character) => data.simplified[character] ?? character);
}

/** @type {<Item>(items: Item[]) => Item[]} */
function shuffled(items) {
  const placed = items.map((item) => ({ item, place: Math.random() }));
  return placed.sort((a, b) => a.place - b.place).map(({ item }) => item);
}

/**
 * The children of an element, to be shown elsewhere.
 * @param {Element | null} element
 */
function copyOf(element) {
  return [...(element?.childNodes ?? [])].map((child) => child.cloneNode(true));
}
