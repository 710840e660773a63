// What she types and clicks lands where she aimed. These go from one box straight into the next, as people do.
import type { Page } from "@playwright/test";
import { FLIGHT, analyse, choose, chooser, entry, expect, hold, pick, selectInText, test } from "./fixtures.ts";

const terms = (page: Page): Promise<string[]> => page.locator(".entry .term").allTextContents();
const tops = (page: Page): Promise<number[]> =>
  page.getByTestId("entry").evaluateAll((rows) => rows.map((row) => row.getBoundingClientRect().top));
const read = (page: Page): Promise<void> => expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read");

for (const [name, kept] of [["攻角", "攻角"], ["升力", "升力"]]) {
  test(`after renaming to ${name}, a click on English takes her letters`, async ({ page, site }) => {
    await page.goto(site.url);
    await analyse(page, FLIGHT);
    await choose(page, "迎角");
    await page.getByLabel("Term", { exact: true }).fill(name);
    await page.getByLabel("English", { exact: true }).click({ delay: 80 });
    await page.keyboard.press("Control+a");
    await page.keyboard.type("axe jack", { delay: 20 });
    await page.getByLabel("Definition", { exact: true }).click();
    await page.keyboard.type("xa");
    await expect(entry(page, kept).locator(".gloss")).toContainText("axe jack");
    await expect(entry(page, kept).locator(".meaning")).toContainText("xa");
    await expect(page.getByTestId("done")).toContainText("1 accepted");
  });
}

test("the close reading moves no row that she has pointed at, and marks what it changed", async ({ page, site }) => {
  const release = hold(site, /reader\.onnx/);
  await page.goto(site.url);
  await chooser(page).setInputFiles(FLIGHT);
  await page.getByTestId("entry").nth(3).getByRole("button", { name: "Accept" }).hover();
  const [before, places] = [await terms(page), await tops(page)];
  const all = await page.getByRole("button", { name: /✓ all/ }).innerText();
  release();
  await read(page);
  expect([(await terms(page)).slice(0, before.length), (await tops(page)).slice(0, before.length)]).toEqual([before, places]);
  await expect(page.getByRole("button", { name: /✓ all/ })).toHaveText(all);
  await expect(page.locator(".entry .mark").first()).toBeAttached();
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.locator(".entry:has(.accept[aria-pressed=true]) .term")).toHaveText([before[3]]);
  await page.getByRole("button", { name: /Sort again/ }).click();
  await expect(page.locator(".entry .mark")).toHaveCount(0);
  expect(await terms(page)).not.toEqual(before);
});

test("the close reading leaves her selection and what she typed", async ({ page, site }) => {
  const release = hold(site, /reader\.onnx/);
  await page.goto(site.url);
  await chooser(page).setInputFiles(FLIGHT);
  await choose(page, "迎角");
  await page.locator("#definition").fill("我的定义");
  await selectInText(page, "又细又长");
  release();
  await read(page);
  expect(await page.evaluate(() => getSelection()?.toString())).toBe("又细又长");
  await expect(entry(page, "迎角").locator(".meaning")).toHaveText("我的定义");
  const [toast, footer] = [await page.locator(".toast").boundingBox(), await page.locator(".footer").boundingBox()];
  expect(toast && footer && toast.y + toast.height < footer.y).toBe(true);
});

test.describe("with a glossary open", () => {
  test.beforeEach(async ({ page, site }) => {
    await page.goto(site.url);
    await analyse(page, FLIGHT);
  });

  test("a verdict on a search leaves out More terms, and Enter takes the exact match", async ({ page }) => {
    await choose(page, "升力");
    await page.locator("#search").fill("阻力");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
    await expect(page.locator("#name")).toHaveValue("阻力");
    const waiting = await page.locator(".entry.unlisted").count();
    expect(waiting).toBeGreaterThan(0);
    // The rows that the verdict is about come before those that it leaves out.
    await expect(page.locator(".entry.unlisted ~ .entry:not(.unlisted)")).toHaveCount(0);
    await page.getByRole("button", { name: /✓ all/ }).click();
    await expect(page.getByRole("button", { name: /✓ all/ })).toBeDisabled();
    await expect(page.locator(".entry.unlisted")).toHaveCount(waiting);
  });

  test("the link and merge boxes act only when she says so, and not on a rejected entry", async ({ page }) => {
    await entry(page, "翼弦").getByRole("button", { name: "Reject" }).click();
    await choose(page, "迎角");
    await page.getByLabel("Merge into another term").fill("升力");
    await page.getByLabel("Link to a term").click();
    await page.keyboard.insertText("失速");
    await page.locator("#definition").click();
    await expect(page.getByRole("button", { name: "Undo" })).toHaveAttribute("title", "Undo rejecting 翼弦");
    await pick(page.getByLabel("Link to a term"), "翼弦");
    await expect(page.getByRole("alert")).toContainText("You have rejected “翼弦”");
    await expect(entry(page, "翼弦")).toHaveCount(0);
    await page.getByRole("button", { name: "Merge", exact: true }).click();
    await expect(page.locator("#name")).toHaveValue("升力");
  });

  test("undo on the paper takes back one change of the paper, and says which", async ({ page }) => {
    await entry(page, "迎角").getByRole("button", { name: "Accept" }).click();
    await page.getByRole("link", { name: "Paper" }).click();
    await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
    await page.getByRole("button", { name: "Set the paper" }).click();
    for (const at of [0, 1]) {
      await page.getByLabel("Wording").nth(at).click();
      await page.keyboard.type("abc");
    }
    await page.getByRole("button", { name: "Undo" }).click();
    await expect(page.getByRole("status")).toContainText("Undone: rewording question 2");
    await expect(page.getByLabel("Wording").nth(0)).toHaveValue(/abc/);
    await expect(page.getByLabel("Wording").nth(1)).not.toHaveValue(/a/);
    for (let press = 0; press < 5; press++) await page.keyboard.press("Control+z");
    await page.getByRole("link", { name: "Glossary" }).click();
    await expect(page.getByTestId("done")).toContainText("1 accepted");
  });
});

test("on a phone the storage notice leaves the top bar in sight, and an accepted field says so", async ({ page, site }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await page.goto(site.url);
  await analyse(page, FLIGHT);
  await entry(page, "迎角").getByRole("button", { name: "Accept" }).click();
  const [header, toast] = [await page.locator("header").boundingBox(), await page.locator(".toast").boundingBox()];
  expect(header && toast && header.y + header.height <= toast.y).toBe(true);
  await choose(page, "迎角");
  await expect(page.locator(".origin").first()).toHaveText("from the text, accepted");
});
