// The students' page, as a file and as the app's Read view.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import axe from "axe-core";
import { CELLS, FLIGHT, NETWORKS, SHUYU, chooser, entry, expect, exported, illustratedText, saved, test } from "./fixtures.ts";

const DAY = 24 * 60 * 60 * 1000;
const pages = { edition: "", practice: "" };

test.beforeAll(() => {
  const folder = `test-results/students-${process.pid}`;
  mkdirSync(folder, { recursive: true });
  for (const format of ["edition", "practice"] as const) {
    const file = `${folder}/course.${format}.html`;
    execFileSync(SHUYU, ["analyze", FLIGHT, NETWORKS, CELLS, "tests/fixtures/kiln-notes.md", "-o", file], { stdio: "ignore" });
    pages[format] = pathToFileURL(file).href;
  }
});

const chapter = (page: Page) => page.locator("article:visible");
const term = (page: Page, name: string) => chapter(page).locator(".text .term").getByText(name, { exact: true });
const press = (page: Page, name: string) => chapter(page).getByRole("button", { name, exact: true }).click();
const front = (page: Page) => chapter(page).locator(".front b").innerText();

async function answerCard(page: Page, verdict: "I knew it" | "Not yet"): Promise<string> {
  const name = await front(page);
  await press(page, "Turn over");
  await press(page, verdict);
  return name;
}

test("a term opens by hovering, by a tap and by keyboard, and leads to its definition and back", async ({ page }) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pages.edition);
  const meaning = page.getByTestId("meaning");
  await term(page, "迎角").last().hover();
  await expect(meaning).toContainText("翼弦与相对气流之间的夹角");
  await page.locator("h1").hover();
  await expect(meaning).toHaveCount(0);

  const link = term(page, "迎角").and(page.locator("a")).last();
  await link.focus();
  await page.keyboard.press("Enter");
  await expect(meaning).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(link).toBeFocused();

  await link.click();
  await meaning.locator("a:not(.term)").click();
  await expect(page.locator(".arrived")).toContainText("是指翼弦与相对气流之间的夹角");
  await chapter(page).locator(".reference", { hasText: "它" }).first().click();
  await expect(meaning).toContainText(/“它” seems to stand for “.+”/);
  await page.locator("#contents").getByRole("link", { name: /networks/ }).click();
  await expect(chapter(page)).toContainText("路由器");
  await page.goBack();
  await expect(chapter(page)).toContainText("迎角");
  expect(requests.filter((url) => !url.startsWith(pages.edition))).toEqual([]);
});

test("the search finds entries and passages in either script, and the page opens where he left it", async ({ page }) => {
  await page.goto(pages.edition);
  await page.getByRole("searchbox").fill("夹角 迎角");
  await expect(page.locator(".results li").first()).toContainText("翼弦");
  await page.getByRole("searchbox").fill("粒线体");
  await expect(page.locator(".results li").first()).toContainText("呼吸作用");
  await page.locator(".results li").last().getByRole("button").click();
  await expect(page.locator(".arrived")).toContainText("粒線體");
  await page.goto("about:blank");
  await page.goto(pages.edition);
  await expect(chapter(page)).toContainText("粒線體");
});

test("a missed card comes back in its round, and first on another day", async ({ page }) => {
  await page.goto(pages.practice);
  await press(page, "Cards");
  const [known, missed] = [await answerCard(page, "I knew it"), await answerCard(page, "Not yet")];
  const waiting = await front(page);
  await press(page, "Quiz");
  await press(page, "Cards");
  await page.reload();
  expect(await front(page)).toBe(waiting);
  for (let count = 0; count < 3; count++) await answerCard(page, "I knew it");
  expect(await front(page)).toBe(missed);
  await expect(chapter(page)).toContainText("Known 4 · To review 1");

  await page.clock.setFixedTime(Date.now() + 2 * DAY);
  await page.goto(`${pages.edition}#review`);
  await expect(chapter(page)).toContainText("Known 0 · To review 5");
  expect([await answerCard(page, "I knew it"), await front(page)]).toEqual([missed, known]);
});

test("after a wrong answer the ✕ is beside that, and the ✓ beside the right one", async ({ page }) => {
  await page.goto(pages.practice);
  await press(page, "Quiz");
  const [status, typed] = [chapter(page).getByRole("status"), chapter(page).getByRole("textbox")];
  const next = chapter(page).getByRole("button", { name: /^(Next|Another round)$/ });
  for (let wrong = false; !wrong; ) {
    if (await next.isVisible()) await next.click();
    if (await next.isVisible()) continue;
    const given = (await typed.isVisible()) ? "不知道" : await chapter(page).locator(".choices button").first().innerText();
    if (await typed.isVisible()) await typed.fill(given).then(() => typed.press("Enter"));
    else await press(page, given);
    wrong = (await status.innerText()).includes("✕");
    await expect(status).toContainText(wrong ? `✕ You answered: ${given}✓ The right answer: ` : `✓ Right: ${given}`);
  }
  await page.reload();
  await expect(status).toContainText("✕");
});

for (const [colorScheme, width] of [["light", 1400], ["dark", 360]] as const) {
  test(`axe finds no fault, and nothing scrolls sideways: ${colorScheme}, ${width} wide`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 740 });
    const check = async (where: string): Promise<void> => {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
      expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), where).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), where).toBeLessThanOrEqual(0);
    };
    await page.goto(pages.edition);
    await term(page, "迎角").first().click();
    await expect(page.getByTestId("meaning")).toBeInViewport({ ratio: 0.99 });
    await check("a meaning");
    await page.getByRole("searchbox").fill("翼");
    await check("the search");
    await page.goto(`${pages.edition}#c3`);
    await page.keyboard.press("Escape");
    await check("headings and tables");
    await page.goto(pages.practice);
    for (const tab of ["Glossary", "Cards", "Quiz"]) {
      await press(page, tab);
      await check(tab);
    }
  });
}

test("with no script the text and the glossaries can still be read", async ({ browser }) => {
  const page = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  await page.goto(pages.edition);
  await page.locator(".text a.term", { hasText: "路由器" }).first().click();
  await expect(page.locator(":target .definition")).toBeInViewport();
  await page.context().close();
});

test("Read shows her edits and the figures, which outlast a reload, and the export says what it holds", async ({ page, site, context }, { outputDir }) => {
  await page.goto(site.url);
  await chooser(page).setInputFiles(illustratedText());
  await expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read");
  await entry(page, "氧化焰").getByRole("button", { name: "Reject" }).click();
  await saved(page);
  await page.reload();
  await page.getByRole("link", { name: "Read", exact: true }).click();
  const frame = page.frameLocator(".edition iframe");
  await frame.locator(".text .term").first().click();
  await expect(frame.getByTestId("meaning")).toBeVisible();
  await expect(frame.locator(".term", { hasText: "氧化焰" })).toHaveCount(0);
  await frame.locator("#contents a").last().click();
  await frame.getByAltText("窑炉").scrollIntoViewIfNeeded();
  await expect(frame.getByAltText("窑炉")).not.toHaveJSProperty("naturalWidth", 0);

  await page.locator("#open-export").click();
  await expect(page.locator(".panel")).toContainText("holds the whole text");
  await page.locator("#open-export").click();
  expect((await exported(page, "Reading edition")).toString()).toContain('<img alt="窑炉"');

  mkdirSync(outputDir, { recursive: true });
  writeFileSync(`${outputDir}/kiln.shuyu`, await exported(page, "Project file"));
  const elsewhere = await (await context.browser()?.newContext({ locale: "en-GB" }))?.newPage();
  if (!elsewhere) throw new Error("No second browser profile could be made.");
  await elsewhere.goto(`${site.url}#read`);
  await chooser(elsewhere).setInputFiles(`${outputDir}/kiln.shuyu`);
  await expect(elsewhere.locator(".edition")).toContainText("Figures left out: 1.");
  await chooser(elsewhere).setInputFiles(illustratedText());
  await expect(elsewhere.frameLocator(".edition iframe").getByAltText("窑炉")).toBeAttached();
  await elsewhere.context().close();
});
