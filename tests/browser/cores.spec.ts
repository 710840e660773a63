// A book is drafted by the engine and its twins, and its entries are related before she asks.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { CELLS, FLIGHT, NETWORKS, ONE_FILE, SHUYU, TIDES, chooser, expect, exported, isShard, refuse, test, textFile } from "./fixtures.ts";

const COURSE = [FLIGHT, NETWORKS, CELLS, "tests/fixtures/kiln-notes.md", TIDES];

/** Waits until a twin has started, and gives a function that counts the tasks which it has been sent since. */
async function twinTasks(page: Page): Promise<() => Promise<number>> {
  const twin = async () => {
    const hasStarted = await Promise.all(page.workers().map((it) => it.evaluate("name === 'engine_twin' && onmessage !== null")));
    return page.workers()[hasStarted.indexOf(true)];
  };
  await expect.poll(twin).toBeDefined();
  await (await twin()).evaluate("self.tasks = 0; addEventListener('message', () => tasks++)");
  return async () => (await twin()).evaluate<number>("tasks");
}

function longCourse(): ReturnType<typeof textFile>[] {
  return Array.from({ length: 8 }, (_, at) => textFile(`${at + 1}.txt`, readFileSync(COURSE[at % 3], "utf8").repeat(at ? 60 + at : 1)));
}

for (const form of ["the site", "the one file"]) {
  test(`in ${form} a twin drafts some chapters, and the first is shown meanwhile`, async ({ page, site }) => {
    await page.goto(form === "the site" ? site.url : ONE_FILE);
    test.skip((await page.evaluate(() => navigator.hardwareConcurrency)) < 2, "one core has no twin");
    const tasks = await twinTasks(page);
    await page.evaluate(`new MutationObserver(() => (window.previewed ??= document.querySelector(".preview")?.textContent))
      .observe(document.body, { childList: true, subtree: true })`);
    await chooser(page).setInputFiles(longCourse());
    await expect(page.getByTestId("chapter")).toHaveCount(8);
    expect(await page.evaluate("window.previewed")).toContain("是指翼弦与相对气流之间的夹角");
    expect(await tasks()).toBeGreaterThan(1);
  });
}

test("the draft of a course is that of the command line", async ({ page, site }) => {
  refuse(site, /reader/);
  await page.goto(site.url);
  await chooser(page).setInputFiles(COURSE);
  await page.getByText("could not be had").waitFor();
  const printed = execFileSync(SHUYU, ["analyze", "--draft", ...COURSE, "--format", "json"]);
  expect(JSON.parse((await exported(page, "JSON")).toString())).toEqual(JSON.parse(printed.toString()));
});

test("a twin that dies at its first chapter costs the book nothing", async ({ page, site }) => {
  await page.goto(site.url);
  test.skip((await page.evaluate(() => navigator.hardwareConcurrency)) < 2, "one core has no twin");
  await twinTasks(page);
  for (const worker of page.workers()) {
    await worker.evaluate("if (name === 'engine_twin') onmessage = () => { throw new Error('out of memory') }");
  }
  await chooser(page).setInputFiles(longCourse());
  await expect(page.getByTestId("chapter")).toHaveText(Array(8).fill(/0 of [1-9]/));
  await expect(page.locator(".notice.error")).toHaveCount(0);
});

test("an export needs no index file that was not fetched while she reviewed", async ({ page, site }) => {
  await page.goto(site.url);
  await chooser(page).setInputFiles(COURSE);
  await expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read");
  const shards = (): number => site.sent.filter(({ file }) => isShard(file)).length;
  const isSettled = async (): Promise<boolean> => {
    const before = shards();
    await page.waitForTimeout(3000);
    return before > 0 && shards() === before;
  };
  await expect.poll(isSettled, { timeout: 60_000 }).toBe(true);
  refuse(site, /^index\//);
  expect((await exported(page, "CSV")).toString()).toMatch(/\n迎角,.*翼弦/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});
