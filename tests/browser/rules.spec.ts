// What the user sees is what she keeps, however slow or broken the parts behind the page are.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { FLIGHT, NETWORKS, analyse, chooser, commit, entry, expect, exported, hold, paste, refuse, saved, test, textFile } from "./fixtures.ts";

const ENGLISH = "The gas turbine has an axial compressor. Gas turbines are efficient. We inspect the gas turbine every year.";

/** Counts the project's text, its kept analysis and its readings. */
const KEPT_RECORDS = `new Promise((done) => (indexedDB.open("shuyu").onsuccess = ({ target }) =>
  (target.result.transaction("texts").objectStore("texts").count().onsuccess = ({ target }) => done(target.result))))`;

function accept(page: Page, term: string): Promise<void> {
  return entry(page, term).getByRole("button", { name: "Accept" }).click();
}

test("two texts given while the engine loads: all that is shown and exported is the second's", async ({ page, site }) => {
  const release = hold(site, /engine_worker_bg/);
  await page.goto(site.url);
  await paste(page, ENGLISH);
  await analyse(page, FLIGHT, release);
  const csv = (await exported(page, "CSV")).toString();
  expect([csv.includes("迎角"), csv.includes("turbine")]).toEqual([true, false]);
});

test("the wait for the engine is told in megabytes, and a draft needs nothing of the tools", async ({ page, site }) => {
  const release = hold(site, /lexicon\.bin/);
  hold(site, /tools_worker|relatedness|composer|reader|linker/);
  await page.goto(site.url);
  await chooser(page).setInputFiles(FLIGHT);
  await expect(page.getByRole("status")).toContainText(/Fetching the engine: [1-9]\.\d of \d\.\d MB/);
  release();
  await expect(entry(page, "迎角")).toContainText("夹角");
  const draftsFiles = site.sent.filter(({ file }) => /engine_worker_bg|\.bin$/.test(file));
  const told = await page.locator("meta[name=shuyu-engine-bytes]").getAttribute("content");
  expect(draftsFiles.reduce((sum, { body }) => sum + body.length, 0)).toBe(Number(told));
});

test("a saved project is shown before the engine has come", async ({ page, site }) => {
  await page.goto(site.url);
  await analyse(page, FLIGHT);
  await accept(page, "迎角");
  await saved(page);
  await expect.poll(() => page.evaluate(KEPT_RECORDS)).toBe(3);
  hold(site, /engine_worker/);
  await page.reload();
  await expect(page.getByTestId("done")).toContainText("1 accepted");
});

test("an accepted entry keeps its wording whatever the threshold", async ({ page, site }) => {
  await page.goto(site.url);
  await analyse(page, FLIGHT);
  const wording = await entry(page, "迎角").locator(".meaning").innerText();
  await accept(page, "迎角");
  await page.locator("#open-settings").click();
  await page.getByLabel("Threshold").press("End");
  await commit(page.getByLabel("Stop words"), "迎角");
  await expect(entry(page, "迎角").locator(".meaning")).toHaveText(wording);
});

test("without the reader or the tagger, the draft stands and says so", async ({ page, site }) => {
  const mend = refuse(site, /reader\.onnx|english_worker/);
  await page.goto(site.url);
  await chooser(page).setInputFiles(textFile("paper.txt", `${readFileSync(FLIGHT, "utf8")}\n${`${ENGLISH}\n`.repeat(4)}`));
  await expect(entry(page, "迎角")).toContainText("夹角");
  await expect(page.locator("#reading")).toContainText("the close reader could not be had");
  await expect(page.getByText("The English models could not be had")).toBeVisible();
  mend();
  await page.locator("#reading").getByRole("button", { name: "Try again" }).click();
  await expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read");
});

test("a stalled index does not block an export", async ({ page, site }) => {
  hold(site, /^index\/.*\.bin$/);
  await page.goto(site.url);
  await analyse(page, FLIGHT);
  expect((await exported(page, "CSV")).toString()).toContain("迎角");
});

test("work that could not be saved is not lost to the next text", async ({ page, site }) => {
  await page.goto(site.url);
  await analyse(page, FLIGHT);
  await saved(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await accept(page, "迎角");
  await analyse(page, NETWORKS);
  await expect(page.getByRole("alert").filter({ hasText: "flight.txt" })).toContainText("is not saved");
});

test("an added term is found across a wrapped line, and not inside another word", async ({ page, site }) => {
  await page.goto(site.url);
  await paste(page, "窑变是指釉料自然产生的色彩变化。这台机器的 RAM 不够，PROGRAM 也就跑不动，只好找来会修理机器的老师\n傅。老师傅说要换。");
  await expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read");
  await page.locator("#search").fill("机器的老师傅");
  await page.getByRole("button", { name: /Add “/ }).click();
  await expect(entry(page, "机器的老师傅")).toContainText("×1");
});

test("a double tap on reject rejects one entry", async ({ page, site }) => {
  await page.goto(site.url);
  await analyse(page, FLIGHT);
  const [first, second] = await page.locator(".entry .term").allTextContents();
  await entry(page, first).getByRole("button", { name: "Reject" }).dblclick();
  await expect(page.locator(".entry .term").first()).toHaveText(second);
});

/** Fills the browser's stores with what a release left in them. */
async function restore(page: Page, url: string, release: string): Promise<void> {
  type Dump = { stores: Record<string, [string | string[], unknown][]>; localStorage: Record<string, string> };
  const dump = JSON.parse(readFileSync(`tests/fixtures/released/${release}/browser-store.json`, "utf8")) as Dump;
  await page.goto(`${url}icon.svg`);
  await page.evaluate(async ({ stores, localStorage: items }) => {
    for (const [key, value] of Object.entries(items)) localStorage.setItem(key, value);
    const opening = indexedDB.open("shuyu", 1);
    opening.onupgradeneeded = () => {
      for (const [name, records] of Object.entries(stores)) {
        const store = opening.result.createObjectStore(name);
        for (const [key, value] of records) {
          const { base64 } = value as { base64?: string };
          store.put(base64 ? Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)) : value, key);
        }
      }
    };
    await new Promise((opened) => (opening.onsuccess = opened));
    opening.result.close();
  }, dump);
  await page.goto(url);
}

test("the first release's browser store opens with its edits", async ({ page, site }) => {
  await restore(page, site.url, "b2ab5f3");
  await expect(page.getByTestId("done")).toContainText(/[1-9]\d* accepted/);
  await expect(page.locator(".entry").getByText("to check").first()).toBeVisible();
});

test("the second release's browser store opens with its edits, termbase and paper", async ({ page, site }) => {
  await restore(page, site.url, "bb863e3");
  await expect(entry(page, "弦线")).toContainText("我的定义");
  await expect(entry(page, "迎角")).toContainText("incidence angle");
  await page.getByRole("link", { name: "Paper" }).click();
  await expect(page.getByLabel("Wording").first()).toHaveValue(/我改写的题干/);
});

test("formulas are set, and what could not be read is said", async ({ page, site }) => {
  await page.goto(site.url);
  await analyse(page, "tests/fixtures/cases/anki-math.md");
  await expect(entry(page, "压强").locator("math mfrac")).toBeVisible();
  await analyse(page, "tests/fixtures/cases/docx-mathtype.docx");
  await expect(page.locator(".list .warning")).toContainText(/MathType.*: 3/);
});
