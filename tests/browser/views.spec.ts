import axe from "axe-core";
import { parse as parseGift } from "gift-pegjs";
import { FLIGHT, analyse, choose, chooser, commit, entry, expect, exported, paste, saved, test, textFile } from "./fixtures.ts";

const VIEWS = {
  glossary: ".entry .meaning",
  read: ".edition iframe",
  guide: ".guide img",
  map: "#map .topic",
  study: ".question",
  paper: ".plan",
  compare: ".score",
  "lab/terms": ".methods li",
  "lab/definitions": ".chart rect",
  "lab/coreference": ".answer",
  "lab/relatedness": ".concepts li",
};

test.beforeEach(async ({ page, site }) => {
  await page.goto(site.url);
  await analyse(page, FLIGHT);
});

test("a quiz is played to its end, and the chosen mode does not start it again", async ({ page }) => {
  await page.getByRole("link", { name: "Study" }).click();
  const count = Number(/1 \/ (\d+)/.exec(await page.locator(".question").innerText())?.[1]);
  for (let question = 1; question <= count; question++) {
    await page.getByRole("button", { name: "Multiple choice" }).click();
    await expect(page.locator(".question")).toContainText(`${question} / ${count}`);
    const turn = page.getByRole("button", { name: "Turn over" });
    const isCard = await turn.isVisible();
    await (isCard ? turn : page.locator(".question button").first()).click();
    await page.getByRole("button", { name: isCard ? "I knew it" : "Next" }).click();
  }
  await expect(page.locator(".front")).toHaveText(new RegExp(`\\d+ of ${count} right`));
  await page.getByRole("button", { name: "Print with key" }).click();
  await expect(page.frameLocator("#printer").locator(".key li")).toHaveCount(count);
});

test("a typed answer is marked", async ({ page }) => {
  await paste(page, "窑变是指釉料在烧制中自然产生的色彩。");
  await expect(entry(page, "窑变")).toBeVisible();
  await page.getByRole("link", { name: "Study" }).click();
  await page.getByRole("button", { name: "Fill in the blank" }).click();
  await page.getByLabel("Your answer").fill(" 窯變");
  await page.keyboard.press("Enter");
  await expect(page.locator(".verdict")).toContainText("Right");
});

test("the terms lab follows its sliders and scores against a gold list", async ({ page, site }) => {
  await page.goto(`${site.url}#lab/terms`);
  const before = await page.locator(".passing").innerText();
  await page.getByLabel("Support ≥").fill("26");
  await expect(page.locator(".passing")).not.toHaveText(before);
  await commit(page.getByLabel("Gold list"), "诱导阻力\n升力系数");
  await expect(page.locator(".heat button").first()).toHaveText(/0\.\d\d/);
  await page.locator(".heat button").nth(9).click();
  await expect(page.locator(".heat [aria-current]")).toHaveCount(1);
  await expect(page.getByText("Of all that pass")).toContainText(`F1 ${await page.locator(".heat button").nth(9).innerText()}`);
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
  await expect(page.locator(".training")).toContainText("was retrained on them");
  const more = Array.from({ length: 250 }, (_, at) => JSON.stringify({ text: `第${at}句。`, definition: false }));
  await page.getByLabel("Upload labels").setInputFiles(textFile("more.jsonl", more.join("\n")));
  await expect(page.locator(".training")).toContainText("have changed since");
  await page.getByText("My labels").click();
  for (let turn = 0; turn < 5; turn++) await page.getByRole("button", { name: "Older labels" }).click();
  await expect(page.locator(".labels li").first()).toContainText("转弯时");
  await page.getByRole("link", { name: "Glossary" }).click();
  await expect(page.locator(".meaning").getByText("转弯时")).toHaveCount(1);
});

test("a labelled sentence goes to the entry that it opens with", async ({ page, site }) => {
  await paste(page, "窑炉与燃料\n\n素烧是指坯体第一次入窑烧制的工序。工人每天清晨点火。素烧的温度通常低于九百度。");
  await page.goto(`${site.url}#lab/definitions`);
  const row = page.locator(".sentences li", { hasText: "低于九百度" });
  await row.getByRole("button", { name: "Definition", exact: true }).click();
  await expect(row.getByRole("textbox")).toHaveValue("素烧");
});

test("on a projector the coreference lab shows its answer, each yes and no, and the leaf without scrolling", async ({ page, site }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto(`${site.url}#lab/coreference`);
  await expect(page.locator(".answer")).toContainText("stands for");
  for (const part of [".answer", ".leaf"]) await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".candidates [aria-pressed=true]")).toContainText("✓");
  await page.locator(".candidates button", { hasText: "✕" }).first().click();
  await expect(page.locator(".candidates [aria-pressed=true]")).toContainText("✕");
  await page.getByRole("button", { name: "Unfold the whole tree" }).click();
  await expect(page.locator(".tree rect.taken")).toHaveCount(1 + (await page.locator(".questions li").count()));
});

test("the relatedness lab opens on the text's terms, ends in a score, and says why it has none", async ({ page, site }) => {
  await page.goto(`${site.url}#lab/relatedness`);
  await expect(page.locator(".score")).toHaveCount(2);
  await expect(page.getByLabel("Second word")).not.toHaveValue("机场");
  await expect(page.locator(".chart .rated")).toHaveCount(240);
  await commit(page.getByLabel("First word"), "qzxqzx");
  await expect(page.getByText("knows neither “qzxqzx”")).toBeVisible();
  await expect(page.locator(".score")).toHaveCount(0);
  await commit(page.getByLabel("First word"), "火山");
  await expect(page.locator(".concepts")).toContainText("火山");
});

test("the definitions lab shows what the close reading saw, and why an entry is listed", async ({ page, site }) => {
  await page.goto(`${site.url}#lab/definitions`);
  await expect(page.locator(".as-read")).toHaveText(await page.locator(".sentence[aria-pressed=true]").innerText());
  await expect(page.locator(".why li").first()).toContainText(/升力\s*listed/);
  await expect(page.getByText("That is another model")).toBeVisible();
});

test("Compare counts the open text, and shows its passages", async ({ page, site }) => {
  await page.goto(`${site.url}#compare`);
  await commit(page.getByLabel("First word"), "迎角");
  await commit(page.getByLabel("Second word"), "失速");
  await expect(page.locator(".passages li").first().locator("mark")).toHaveText([/迎角|失速/, /迎角|失速/]);
  const byIndex = /0\.\d\d/.exec(await page.getByText("The index alone gives").innerText());
  expect(Number(await page.locator(".score strong").innerText())).toBeGreaterThan(Number(byIndex?.[0]));
});

test("the language follows the browser until it is switched, and every view survives a reload", async ({ page, site, browser }) => {
  const chinese = await (await browser.newContext({ locale: "zh-TW" })).newPage();
  await chinese.goto(site.url);
  await expect(chinese.getByTestId("analyze")).toHaveText("分析");
  await expect(chinese.getByText("選擇檔案")).toBeVisible();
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

test("a quiz in progress survives a reload, and ends by offering the missed ones", async ({ page }) => {
  await page.getByRole("link", { name: "Study" }).click();
  await page.getByRole("button", { name: "Flash cards" }).click();
  for (let card = 0; card < 10; card++) {
    await page.getByRole("button", { name: "Turn over" }).click();
    await page.getByRole("button", { name: card < 2 ? "Not yet" : "I knew it" }).click();
    if (card === 4) {
      await expect(page.locator(".question")).toContainText("6 / 10");
      await page.reload();
    }
  }
  await page.getByRole("button", { name: "Try the missed ones" }).click();
  await expect(page.locator(".question")).toContainText("1 / 2");
});

test("the paper that she edits is saved, and is what she exports", async ({ page }) => {
  await page.getByRole("link", { name: "Paper" }).click();
  await page.getByRole("button", { name: "Set the paper" }).click();
  const questions = page.locator(".paper li");
  await questions.first().getByLabel("Wording").fill("＿＿＿是我改写的题干。");
  const count = await questions.count();
  await questions.last().getByRole("button", { name: "Drop this question" }).click();
  await questions.first().getByRole("button", { name: "Move down" }).click();
  await page.getByRole("link", { name: "Glossary" }).click();
  await saved(page);
  await page.reload();
  const text = (await exported(page, "Questions as text")).toString();
  expect([text.includes("2. ＿＿＿是我改写的题干。"), text.match(/Answer: /g)?.length]).toEqual([true, count - 1]);
  expect(new Set(parseGift((await exported(page, "Moodle GIFT")).toString()).map(({ type }) => type))).toEqual(new Set(["MC", "Short", "TF", "Essay"]));
});

test("a termbase with unclear headers is asked about, and brings its English", async ({ page }) => {
  await page.locator("#open-settings").click();
  await page.getByLabel("Import a termbase").setInputFiles(textFile("mine.csv", "迎角,incidence\n釉,glaze\n"));
  await page.getByLabel("迎角 · 釉").selectOption("Term");
  await page.getByLabel("incidence · glaze").selectOption("English");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(entry(page, "迎角")).toContainText("incidence");
  await expect(page.locator(".panel")).toContainText("Terms in it: 2. Entries that they match here: 1.");
  await page.getByLabel("Show").selectOption("Not in my termbase");
  await expect(entry(page, "迎角")).toHaveCount(0);
});

test("two editions are paired when she says so", async ({ page, site }) => {
  const chinese = "素烧是指坯体第一次入窑烧制的工序。\n素烧的温度通常低于九百度。\n工人在冷却以后检查窑炉的烟囱。";
  const english =
    "Biscuit firing is the process in which the clay body is fired for the first time.\n" +
    "The temperature of biscuit firing is usually below nine hundred degrees.\nWorkers inspect the chimney of the kiln after cooling.";
  expect(site.sent.filter(({ file }) => /bilingual|english/.test(file))).toEqual([]);
  await chooser(page).setInputFiles([textFile("zh.txt", chinese), textFile("en.txt", english)]);
  await page.getByRole("button", { name: "Pair the terms" }).click();
  await expect(entry(page, "素烧")).toContainText("biscuit firing");
  await choose(page, "素烧");
  await expect(page.locator(".renderings")).toContainText("Biscuit firing is the process");
  await page.locator("#open-settings").click();
  await page.getByLabel("Import a termbase").setInputFiles(textFile("mine.csv", "中文,英文,慎用\n素烧,bisque,biscuit firing\n"));
  await page.locator(".termbase-columns").getByLabel("慎用").selectOption("Forbidden");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Check the translation" }).click();
  await expect(page.locator(".departure")).toHaveText([/forbidden “biscuit firing”.*第一次/, /forbidden.*九百度/]);
  expect(String(await exported(page, "TMX"))).toContain("<seg>Workers inspect");
});

test("the words that she is comparing stay when a text is opened", async ({ page, site }) => {
  await page.goto(`${site.url}#compare`);
  await commit(page.getByLabel("First word"), "矩阵");
  await paste(page, "素烧是指坯体第一次入窑烧制的工序。釉烧是指施釉以后的烧制。");
  await page.getByRole("link", { name: "Compare" }).click();
  await expect(page.getByLabel("First word")).toHaveValue("矩阵");
});
