// Rounds of cards and of questions, and the tabs that they share with a glossary.
/* exported addStudy */

/**
 * @typedef {object} Round It is stored after every step, so it outlasts a change of tab, and a reload.
 * @property {string[]} waiting The first is on show.
 * @property {number} size
 * @property {string[]} missed
 * @property {string | null} given
 */

const ROUND_LENGTH = 20;
/** A missed card comes back after so many others. */
const CARDS_BETWEEN = 3;

/** @type {(ids: string[]) => Round} */
function roundOf(ids) {
  return { waiting: ids.slice(0, ROUND_LENGTH), size: Math.min(ids.length, ROUND_LENGTH), missed: [], given: null };
}

/** @param {string[]} ids */
function standingLine(ids) {
  const standings = ids.map(standingOf);
  const counts = ["known", "due", "new"].map((wanted) => standings.filter((standing) => standing === wanted).length);
  return make("p", { class: "note" }, say("standing", ...counts), isStoring() ? "" : ` · ${say("notKept")}`);
}

/** @param {() => void} forget */
function forgetButton(forget) {
  const first = button(say("forget"), () => Object.assign(first, { textContent: say("forgetSure"), onclick: forget }), "quiet");
  return first;
}

/**
 * Shows a round in a panel, and goes on with it.
 * @param {HTMLElement} panel
 * @param {string} name What it is stored under.
 * @param {Item[]} items
 */
function play(panel, name, items) {
  const byId = new Map(items.map((item) => [item.id, item]));
  const ids = [...byId.keys()];
  const kept = /** @type {Round | null} */ (recall(name));
  const goesOn = kept?.waiting.length && [...kept.waiting, ...kept.missed].every((id) => byId.has(id));
  let round = goesOn ? kept : roundOf(inOrderOfNeed(ids));

  /** @param {Round} next */
  function step(next) {
    round = next;
    remember(name, round);
    draw();
    all("input, button:enabled", panel)[0]?.focus();
  }

  /** @param {boolean} isRight */
  function note(isRight) {
    const id = round.waiting[0];
    // One that he gets right only after seeing its answer stays due.
    if (round.missed.includes(id)) return;
    noteResult(id, isRight);
    if (!isRight) round.missed.push(id);
  }

  /** @type {Turn} */
  const turn = {
    answer(given, isRight) {
      if (isRight !== undefined) note(isRight);
      step({ ...round, given });
    },
    finish(isRight) {
      if (isRight !== undefined) note(isRight);
      const [id, ...waiting] = round.waiting;
      if (isRight === false) waiting.splice(CARDS_BETWEEN, 0, id);
      step({ ...round, waiting, given: null });
    },
  };

  function ending() {
    const { size, missed } = round;
    const again = () => step(roundOf(inOrderOfNeed(ids)));
    const retry = missed.length > 0 ? [button(say("retry"), () => step(roundOf(shuffled(missed))))] : [];
    const forget = forgetButton(() => {
      forgetResults(ids);
      again();
    });
    const score = make("p", { class: "front", role: "status" }, say("score", size - missed.length, size));
    return [score, make("div", { class: "row" }, ...retry, button(say("again"), again, "primary"), forget)];
  }

  function draw() {
    const item = byId.get(round.waiting[0]);
    const position = make("p", { class: "note" }, `${round.size - round.waiting.length + 1} / ${round.size}`);
    const parts = item ? [position, ...item.draw(round.given, turn)] : ending();
    // The focus moves to a control, and a screen reader then says the name of the group that it has entered.
    const spoken = parts.slice(0, -1).map((part) => part.textContent).join(" ");
    panel.replaceChildren(make("div", { class: "round", role: "group", "aria-label": spoken }, ...parts), standingLine(ids));
  }

  draw();
}

/**
 * Adds cards and a quiz about some entries, under tabs. The glossary that `study` holds, if any, is the first of them.
 * @param {HTMLElement} study
 * @param {HTMLElement[]} entries
 */
function addStudy(study, entries) {
  const [glossary, panel, name] = [study.querySelector("dl"), make("div", {}), `${data.id}.${study.id}`];
  const subjects = new Set(entries.map((entry) => entry.dataset.of));
  const cards = entries.filter((entry) => entry.dataset.card).map(cardOf);
  const quiz = data.questions.filter((question) => subjects.has(question.entry)).map(questionOf);
  const rounds = new Map(Object.entries({ cards, quiz }).filter(([, items]) => items.length > 0));
  const modes = [...(glossary ? ["glossary"] : []), ...rounds.keys()];

  /** @param {string} mode */
  function show(mode) {
    tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", String(modes[at] === mode)));
    const items = rounds.get(mode);
    if (glossary) glossary.hidden = Boolean(items);
    if (items) play(panel, `${name}.${mode}`, items);
    else panel.replaceChildren();
  }

  /** @param {string} mode */
  function choose(mode) {
    remember(name, mode);
    show(mode);
  }

  const tabs = modes.map((mode) => button(say(mode), () => choose(mode)));
  study.insertBefore(make("div", { class: "tabs" }, ...tabs), glossary);
  study.append(panel);
  study.addEventListener("wanted", () => choose(modes[0]));
  study.addEventListener("shown", () => show(modes.find((mode) => mode === recall(name)) ?? modes[0]));
}
