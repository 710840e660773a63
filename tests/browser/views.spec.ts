import axe from "axe-core";
import { FLIGHT, analyse, choose, commit, download, expect, test, textFile } from "./fixtures.ts";

const VIEWS = {
  glossary: ".related .link",
  map: "#map g",
  study: ".choices button",
  compare: ".score",
  "lab/terms": ".methods li",
  "lab/definitions": ".chart rect",
  "lab/coreference": ".tree rect",
  "lab/relatedness": ".concepts li",
};

test.beforeEach(async ({ page, site }) => {
  await page.goto(site.url);
  await analyse(page, FLIGHT);
});

test("the map pans, zooms, exports and leads to an entry", async ({ page }) => {
  await page.getByRole("link", { name: "Map" }).click();
  const map = page.locator("#map");
  const frames = [await map.getAttribute("viewBox")];
  await page.getByRole("button", { name: "Zoom out" }).click();
  frames.push(await map.getAttribute("viewBox"));
  await map.dragTo(map, { sourcePosition: { x: 20, y: 20 }, targetPosition: { x: 90, y: 60 }, steps: 4 });
  frames.push(await map.getAttribute("viewBox"));
  expect(new Set(frames).size).toBe(3);
  expect((await download(page, page.getByRole("button", { name: "Export SVG" }))).toString()).toContain(">迎角</text>");
  await map.getByText("翼弦", { exact: true }).click();
  await expect(page.locator("#name")).toHaveValue("翼弦");
});

test("a quiz is played to its end, typed, turned over and printed", async ({ page }) => {
  await page.getByRole("link", { name: "Study" }).click();
  const answers: string[] = [];
  for (let question = 0; question < 10; question++) {
    const prompt = await page.locator(".prompt").innerText();
    await page.locator(".choices button").first().click();
    answers.push(await page.locator(".choices .right").innerText());
    expect(prompt).not.toContain(answers[question]);
    await page.getByRole("button", { name: "Next" }).click();
  }
  await expect(page.locator(".front")).toHaveText(/\d+ of 10 right/);
  await page.getByRole("button", { name: "Fill in the blank" }).click();
  await page.getByLabel("Your answer").fill(` ${answers[0]}`);
  await page.keyboard.press("Enter");
  await expect(page.locator(".verdict")).toContainText("Right");
  await page.getByRole("button", { name: "Flash cards" }).click();
  await page.getByRole("button", { name: "Turn over" }).click();
  await expect(page.locator(".prompt")).toContainText(answers[0]);
  await page.getByRole("button", { name: "Print with key" }).click();
  await expect(page.frameLocator("#printer").locator(".key li")).toContainText(answers);
});

test("the terms lab follows its sliders and scores against a gold list", async ({ page, site }) => {
  await page.goto(`${site.url}#lab/terms`);
  const before = await page.locator(".passing").innerText();
  await page.getByLabel("Support ≥").fill("26");
  await expect(page.locator(".passing")).not.toHaveText(before);
  await commit(page.getByLabel("Gold list"), "诱导阻力\n升力系数");
  await expect(page.locator(".heat button").first()).toHaveText(/0\.\d\d/);
  await expect(page.locator(".methods h4")).toHaveCount(6);
});

test("the definitions lab steps a resampler, and retrains on the user's labels", async ({ page, site }) => {
  await page.goto(`${site.url}#lab/definitions`);
  await page.getByRole("button", { name: "Step forward" }).click();
  await expect(page.locator(".caption")).toContainText("A new sample");
  await page.getByRole("button", { name: "Not one" }).first().click();
  await page.getByRole("button", { name: "Retrain and use" }).click();
  await expect(page.getByRole("alert")).toContainText("at least one sentence that is a definition");
  await page.getByLabel("Upload labels").setInputFiles(textFile("bad.jsonl", "\n{"));
  await expect(page.getByRole("alert").last()).toContainText("bad.jsonl: line 2");
  const label = { text: "转弯时，飞行员先用副翼使飞机倾斜，再用方向舵消除侧滑，同时用升降舵保持高度。", definition: true, terms: ["转弯"] };
  await page.getByLabel("Upload labels").setInputFiles(textFile("mine.jsonl", JSON.stringify(label)));
  await expect(page.locator(".training")).toContainText("2 sentences labelled");
  await page.getByRole("button", { name: "Retrain and use" }).click();
  await page.getByRole("link", { name: "Glossary" }).click();
  await expect(page.locator(".meaning").getByText("转弯时")).toHaveCount(1);
});

test("the coreference and relatedness labs follow the visitor's choices", async ({ page, site }) => {
  await page.goto(`${site.url}#lab/coreference`);
  const folded = await page.locator(".tree rect.taken").first().waitFor().then(() => page.locator(".tree rect").count());
  await page.getByRole("button", { name: "Unfold the whole tree" }).click();
  expect(await page.locator(".tree rect").count()).toBeGreaterThan(folded);
  await page.goto(`${site.url}#lab/relatedness`);
  await commit(page.getByLabel("First word"), "qzxqzx");
  await expect(page.getByText("knows neither “qzxqzx”")).toBeVisible();
  await commit(page.getByLabel("First word"), "火山");
  await expect(page.locator(".concepts")).toContainText("火山");
});

test("the language follows the browser until it is switched, and every view survives a reload", async ({ page, site, browser }) => {
  const chinese = await (await browser.newContext({ locale: "zh-TW" })).newPage();
  await chinese.goto(site.url);
  await expect(chinese.getByTestId("analyze")).toHaveText("分析");
  await chinese.context().close();
  await page.getByRole("button", { name: "中文" }).click();
  for (const [view, ready] of Object.entries(VIEWS)) {
    await page.goto(`${site.url}#${view}`);
    await page.reload();
    await page.locator(ready).first().waitFor();
  }
  await expect(page.getByTestId("analyze")).toHaveText("分析");
});

for (const [colorScheme, width] of [["light", 1400], ["dark", 375]] as const) {
  test(`no view has a serious accessibility fault or scrolls sideways: ${colorScheme}, ${width} wide`, async ({ page, site }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await page.evaluate(axe.source);
    const check = async (where: string): Promise<void> => {
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ iframes: false })");
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect.soft(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), where).toEqual([]);
      const overflow = await page.locator("html, .view").evaluateAll((boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth));
      expect.soft(overflow, where).toEqual([0, 0]);
    };
    for (const panel of ["export", "settings", "projects", "offline"]) {
      await page.locator(`#open-${panel}`).click();
      await check(panel);
      await page.keyboard.press("Escape");
    }
    await choose(page, "迎角");
    for (const [view, ready] of Object.entries(VIEWS)) {
      await page.goto(`${site.url}#${view}`);
      await page.locator(ready).first().waitFor();
      await check(view);
    }
  });
}

test("two fingers zoom the map", async ({ page, site }) => {
  await page.goto(`${site.url}#map`);
  const [map, width] = [page.locator("#map"), async () => Number((await map.getAttribute("viewBox"))?.split(" ")[2])];
  const before = await width();
  await map.dispatchEvent("pointerdown", { pointerId: 1, isPrimary: true, clientX: 300, clientY: 300 });
  await map.dispatchEvent("pointerdown", { pointerId: 2, clientX: 400, clientY: 300 });
  await map.dispatchEvent("pointermove", { pointerId: 2, buttons: 1, clientX: 500, clientY: 300 });
  await expect.poll(async () => before / (await width())).toBeCloseTo(2, 1);
});
