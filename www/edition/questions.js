// One card, and one question of the quiz.
/* exported cardOf, questionOf */

/**
 * @typedef {object} Item What a round goes through.
 * @property {string} id
 * @property {(given: string | null, turn: Turn) => Node[]} draw `given` is null until he has answered.
 */
/**
 * @typedef {object} Turn
 * @property {(given: string, isRight?: boolean) => void} answer A card is turned before it is known to be right.
 * @property {(isRight?: boolean) => void} finish
 */

/**
 * @param {HTMLElement} entry Of a glossary.
 * @returns {Item}
 */
function cardOf(entry) {
  /** @type {Item["draw"]} */
  const draw = (given, turn) => {
    const front = make("p", { class: "front" }, ...copyOf(entry.querySelector("dt")));
    if (given === null) return [front, button(say("turn"), () => turn.answer(""), "primary")];
    const back = make("p", { class: "asked", role: "status" }, ...copyOf(entry.querySelector(".definition")));
    const verdicts = [button(say("knew"), () => turn.finish(true), "primary"), button(say("missed"), () => turn.finish(false))];
    return [front, back, make("div", { class: "row" }, ...verdicts)];
  };
  return { id: entry.dataset.card ?? "", draw };
}

/** @param {(given: string) => void} give */
function typedAnswer(give) {
  const input = make("input", { "aria-label": say("answer"), autocomplete: "off", required: "" });
  const form = make("form", { class: "row" }, input, make("button", { class: "primary" }, say("check")));
  form.onsubmit = (event) => {
    event.preventDefault();
    give(input.value);
  };
  return form;
}

/**
 * @param {Question} question
 * @returns {Item}
 */
function questionOf({ id, html, answer, alsoRight, choices }) {
  /** @param {string} given */
  const isRight = (given) => [answer, ...alsoRight].map(plain).includes(plain(given));
  const order = shuffled(choices);

  /** @type {Item["draw"]} */
  const draw = (given, turn) => {
    const asked = Object.assign(make("p", { class: "asked" }), { innerHTML: html });
    /** @param {string} words */
    const give = (words) => turn.answer(words, isRight(words));
    if (given === null) {
      const picks = order.map((choice) => button(choice, () => give(choice)));
      return [asked, picks.length > 0 ? make("form", { class: "choices" }, ...picks) : typedAnswer(give)];
    }
    const shown = order.map((choice) => {
      const look = choice === answer ? "right" : choice === given ? "wrong" : "";
      return make("button", { class: look, disabled: "" }, choice);
    });
    const verdict = isRight(given)
      ? [make("p", { class: "praise" }, say("right", answer))]
      : [make("p", { class: "mistake" }, say("wrong", given)), make("p", { class: "praise" }, say("rightAnswer", answer))];
    const next = button(say("next"), () => turn.finish(), "primary");
    return [asked, make("div", { class: "choices" }, ...shown), make("div", { role: "status" }, ...verdict), next];
  };
  return { id, draw };
}
