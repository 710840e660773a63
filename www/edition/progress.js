// What the student has learned, kept on his device. An item that he knows rests for longer each time, and one that he
// misses is due at once.
/* exported recall, remember, isStoring, noteResult, forgetResults, standingOf, inOrderOfNeed */

/** @typedef {{ streak: number, due: number }} Result How often in a row it was right, and when it comes back. */

const DAY = 24 * 60 * 60 * 1000;
/** By streak. A little less than whole days, so that an item of yesterday evening is due this afternoon. */
const DAYS_OF_REST = [0, 0.7, 2.7, 6.7, 15.7, 34.7];

/** What the browser has refused to store, which then lasts until the page is closed. */
const unstored = new Map();

/** @type {(name: string) => unknown} */
function recall(name) {
  try {
    return unstored.has(name) ? unstored.get(name) : JSON.parse(localStorage.getItem(`shuyu.study.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`shuyu.study.${name}`);
    else localStorage.setItem(`shuyu.study.${name}`, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

function isStoring() {
  return unstored.size === 0;
}

/** @param {string} id */
function resultOf(id) {
  return /** @type {Result | null} */ (recall(id));
}

/** @type {(id: string, isRight: boolean) => void} */
function noteResult(id, isRight) {
  const earlier = resultOf(id);
  // Going over it again before it is due proves nothing.
  if (isRight && earlier && earlier.due > Date.now()) return;
  const streak = isRight ? Math.min((earlier?.streak ?? 0) + 1, DAYS_OF_REST.length - 1) : 0;
  remember(id, { streak, due: Date.now() + DAYS_OF_REST[streak] * DAY });
}

/** @param {string[]} ids */
function forgetResults(ids) {
  for (const id of ids) remember(id, null);
}

/** @type {(id: string) => "known" | "due" | "new"} */
function standingOf(id) {
  const result = resultOf(id);
  if (!result) return "new";
  return result.due > Date.now() ? "known" : "due";
}

/**
 * The missed, the others that are due, the new, and then the known, soonest due first.
 * @param {string[]} ids
 */
function inOrderOfNeed(ids) {
  const now = Date.now();
  const needs = shuffled(ids).map((id) => {
    const result = resultOf(id);
    return { id, due: result?.streak === 0 ? 0 : (result?.due ?? now) };
  });
  return needs.sort((a, b) => a.due - b.due).map(({ id }) => id);
}
