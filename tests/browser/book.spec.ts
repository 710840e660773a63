// A course of several chapters, from its files to what she hands in.
import type { Page } from "@playwright/test";
import { CELLS, FLIGHT, NETWORKS, choose, chooser, commit, entry, expect, exported, hold, saved, selectInText, test } from "./fixtures.ts";

const read = (page: Page): Promise<void> => expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read");

test.beforeEach(async ({ page, site }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await page.goto(site.url);
  await chooser(page).setInputFiles([FLIGHT, NETWORKS, CELLS]);
  await read(page);
});

test("a laptop shows the contents with their progress, and ten entries", async ({ page }) => {
  await page.getByTestId("chapter").first().getByRole("button").click();
  await entry(page, "迎角").getByRole("button", { name: "Accept" }).click();
  await expect(page.getByTestId("chapter")).toHaveText([/1 of \d+ accepted/, /0 of/, /0 of/]);
  await page.getByRole("button", { name: "All chapters" }).click();
  await expect(page.getByTestId("entry").nth(9)).toBeInViewport({ ratio: 0.99 });
});

test("one scope serves the list, the map and the exports, and it and the reading outlast a reload", async ({ page, site }) => {
  await page.getByTestId("chapter").nth(1).getByRole("checkbox").check();
  await expect(entry(page, "迎角")).toHaveCount(0);
  await saved(page);
  const csv = (await exported(page, "CSV")).toString();
  expect([csv.includes("路由器"), csv.includes("迎角")]).toEqual([true, false]);
  hold(site, /reader/);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  await read(page);
  await page.getByRole("link", { name: "Map" }).click();
  await expect(page.locator("#map")).toContainText("路由器");
  await expect(page.locator("#map")).not.toContainText("迎角");
});

test("a look at another chapter costs the paper nothing", async ({ page }) => {
  await page.getByTestId("chapter").first().getByRole("button").click();
  await page.getByRole("link", { name: "Paper" }).click();
  await page.getByRole("button", { name: "Set the paper" }).click();
  await page.locator(".questions li").first().waitFor();
  const total = await page.locator(".total").innerText();
  await page.getByRole("link", { name: "Glossary" }).click();
  await page.getByTestId("chapter").last().getByRole("button").click();
  await page.getByRole("link", { name: "Paper" }).click();
  await expect(page.locator(".shortfall")).toContainText("Left out of exports");
  await page.getByRole("button", { name: "Go back to the paper's scope" }).click();
  await expect(page.locator(".total")).toHaveText(total);
});

test("she splits a chapter, renames it and joins it again", async ({ page }) => {
  await selectInText(page, "等于重力");
  await page.getByRole("button", { name: "Start a chapter here" }).click();
  await expect(page.getByTestId("chapter")).toHaveCount(4);
  await page.getByRole("button", { name: "Correct the chapters" }).click();
  await commit(page.getByLabel("Title of chapter 2"), "平飞");
  await expect(page.getByTestId("chapter").nth(1)).toContainText("平飞");
  await page.getByRole("button", { name: "Join to the one before" }).and(page.locator(":enabled")).first().click();
  await expect(page.getByTestId("chapter")).toHaveCount(3);
});

test("her own question is printed, and one whose entry has changed is flagged and renewed", async ({ page }) => {
  await page.getByRole("link", { name: "Paper" }).click();
  await page.getByRole("button", { name: "Set the paper" }).click();
  const explained = page.locator(".questions li", { hasText: "Explain the term" }).first();
  const term = await explained.getByLabel("Wording").inputValue();
  const short = page.getByRole("group", { name: "Short answer" });
  await short.getByRole("textbox").last().fill("7.5");
  await short.getByRole("button").click();
  await expect(page.locator(".questions li").last().getByLabel("Wording")).toBeFocused();
  await page.keyboard.insertText("飞机为什么能飞？");
  await page.getByRole("link", { name: "Glossary" }).click();
  await page.locator("#search").fill(term);
  await choose(page, term);
  await commit(page.locator("#definition"), "她重新写下的一句释义。");
  await page.getByRole("link", { name: "Paper" }).click();
  await explained.locator(".flag").getByRole("button").first().click();
  await expect(page.locator(".flag")).toHaveCount(0);
  expect((await exported(page, "Questions as text")).toString()).toMatch(/她重新写下.*飞机为什么能飞/s);
});

test("she is told why a choice that the question has already is not taken", async ({ page }) => {
  await page.getByRole("link", { name: "Paper" }).click();
  await page.getByRole("group", { name: "Multiple choice" }).getByRole("button").click();
  const choices = page.locator(".questions .choice input");
  await commit(choices.nth(0), "副翼");
  await commit(choices.nth(1), "副翼");
  await expect(page.getByText("The question has that choice already")).toBeVisible();
});
