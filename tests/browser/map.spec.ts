// The mind map and the network.
import type { Locator, Page } from "@playwright/test";
import { FLIGHT, analyse, choose, download, expect, pick, test } from "./fixtures.ts";

const topic = (page: Page, label: string): Locator => page.locator("#map .topic").filter({ has: page.getByText(label, { exact: true }) });
const press = (page: Page, name: string): Promise<void> => page.getByRole("button", { name, exact: true }).click();
const width = async (box: Locator): Promise<number> => (await box.boundingBox())?.width ?? 0;

test.beforeEach(async ({ page, site }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto(site.url);
  await analyse(page, FLIGHT);
  await page.getByRole("link", { name: "Map" }).click();
  await topic(page, "迎角").waitFor();
});

test("it opens at 14 px or more with each label inside its box, and pans, zooms and folds", async ({ page }) => {
  const labels = await page.locator("#map .topic tspan").evaluateAll((all) =>
    all.map((label) => {
      const [own, box] = [label.getBoundingClientRect(), label.closest("g")?.querySelector("rect")?.getBoundingClientRect()];
      const size = parseFloat(getComputedStyle(label).fontSize) * ((label as SVGTSpanElement).getScreenCTM()?.a ?? 0);
      return size >= 14 && box !== undefined && own.left >= box.left && own.right <= box.right;
    }),
  );
  expect([labels.length > 15, labels.includes(false)]).toEqual([true, false]);

  const [map, section] = [page.locator("#map"), topic(page, "二、机翼")];
  const before = await section.boundingBox();
  await press(page, "Fold “二、机翼”");
  await expect(topic(page, "迎角")).toHaveCount(0);
  expect(Math.abs(((await section.boundingBox())?.y ?? 0) - (before?.y ?? 0))).toBeLessThan(2);
  await map.dragTo(map, { sourcePosition: { x: 5, y: 5 }, targetPosition: { x: 65, y: 5 }, steps: 4 });
  await expect.poll(async () => ((await section.boundingBox())?.x ?? 0) - (before?.x ?? 0)).toBeCloseTo(60, -1);
  await map.dispatchEvent("pointerdown", { pointerId: 7, isPrimary: true, clientX: 300, clientY: 300 });
  await map.dispatchEvent("pointerdown", { pointerId: 8, clientX: 400, clientY: 300 });
  await map.dispatchEvent("pointermove", { pointerId: 8, buttons: 1, clientX: 500, clientY: 300 });
  await expect.poll(async () => (await width(section)) / (before?.width ?? 1)).toBeCloseTo(2, 1);
  await press(page, "Fit");
  for (const shown of await page.locator("#map .topic").all()) await expect(shown).toBeInViewport({ ratio: 0.99 });
});

test("a term gives its definition, its network and its entry", async ({ page }) => {
  await topic(page, "临界迎角").click();
  await press(page, "Show its network");
  await expect(topic(page, "迎角")).toContainText("kind of");
  await topic(page, "迎角").focus();
  await page.keyboard.press("Enter");
  await expect(page.locator("#map-definition")).toContainText("翼弦与相对气流之间的夹角");
  await press(page, "Edit the entry");
  await expect(page.locator("#name")).toHaveValue("迎角");
});

test("a term that she drags or links has its new parent in the entry and in every export, until she undoes it", async ({ page }) => {
  const outline = async (): Promise<string> => (await download(page, page.getByRole("button", { name: "Outline for XMind" }))).toString();
  const underStall = /text="失速"[^>]*>\s*<outline text="临界迎角"/;
  await press(page, "Fit");
  await topic(page, "临界迎角").dragTo(topic(page, "失速"), { steps: 5 });
  await expect.poll(outline).toMatch(underStall);
  await expect(topic(page, "临界迎角")).toHaveCount(1);
  await press(page, "Undo");
  await expect.poll(outline).not.toMatch(underStall);

  await page.getByRole("link", { name: "Glossary" }).click();
  await choose(page, "翼弦");
  await page.getByLabel("Relation").selectOption("Is part of");
  await pick(page.getByLabel("Link to a term"), "升力");
  await expect(page.locator(".detail").getByRole("heading", { name: "Is part of" })).toBeVisible();
  await page.getByRole("link", { name: "Map" }).click();
  await expect(topic(page, "翼弦")).toContainText("part");
  expect((await download(page, page.getByRole("button", { name: "Export SVG" }))).toString()).toContain("part </tspan>翼弦</text>");
  const png = await download(page, page.getByRole("button", { name: "Export PNG" }));
  expect([png.subarray(1, 4).toString(), png.readUInt32BE(16) > 1000, png.length > 30_000]).toEqual(["PNG", true, true]);
});

test("the branches that she unfolds come into view", async ({ page }) => {
  await press(page, "Fold “二、机翼”");
  for (let step = 0; step < 3; step++) await press(page, "Zoom in");
  await page.getByRole("button", { name: "Unfold “二、机翼”" }).press("Enter");
  await expect(topic(page, "迎角")).toHaveCount(1);
  const box = await topic(page, "迎角").boundingBox();
  expect(box && box.x >= 0 && box.x + box.width <= 1024).toBe(true);
});
