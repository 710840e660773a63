import { readFileSync } from "node:fs";
import { parse as parseGift } from "gift-pegjs";
import { FLIGHT, NETWORKS, analyse, choose, chooser, commit, entry, expect, exported, paste, pick, saved, selectInText, test, textFile } from "./fixtures.ts";

const HOSTILE = '<script>alert(1)</script> =1+1 {~=#} a->b "引号"：C:\\temp';

test.beforeEach(async ({ page, site }) => {
  await page.goto(site.url);
  await analyse(page, FLIGHT);
});

test("clicking either side shows the other", async ({ page }) => {
  await choose(page, "翼弦");
  await expect(page.locator("#text .target.chosen")).toBeInViewport();
  await page.locator("#text .term").getByText("仪表着陆系统").first().click();
  await expect(page.locator(".entry.chosen .term")).toHaveText("仪表着陆系统");
  await page.locator("#text .chain").getByText("该系统").click();
  await expect(page.locator(".footer")).toContainText(/该系统 →\s*仪表着陆系统.*Sentences apart\s*1/);
});

test("the text keeps its place when a mention's panel opens and closes", async ({ page }) => {
  await page.setViewportSize({ width: 1400, height: 600 });
  const mention = page.locator("#text .chain").getByText("该系统");
  await mention.click();
  await page.locator(".footer").getByRole("button", { name: "Close" }).click();
  await expect(page.locator(".footer")).toHaveCount(0);
  await expect(page.locator("#text span").first()).not.toBeInViewport();
});

test("edits survive a reload and a new analysis, and reach the exports", async ({ page }) => {
  await choose(page, "临界迎角");
  await pick(page.getByLabel("Merge into another term"), "迎角");
  await expect(page.locator("#name")).toHaveValue("迎角");
  await commit(page.locator("#name"), "攻角");
  await commit(page.locator("#definition"), HOSTILE);
  await entry(page, "阻力").getByRole("button", { name: "Reject" }).click();
  await saved(page);
  await page.reload();
  await expect(entry(page, "攻角")).toContainText(HOSTILE);
  await chooser(page).setInputFiles(textFile("second draft.txt", `前言\n${readFileSync(FLIGHT, "utf8")}`));
  await expect(page.getByTestId("done")).toHaveAttribute("data-source", "second draft.txt");
  await expect(entry(page, "攻角")).toContainText("临界迎角");
  await expect(entry(page, "阻力")).toHaveCount(0);
  expect((await exported(page, "CSV")).toString()).toContain(" (edited)");
  expect((await exported(page, "Excel")).subarray(0, 2).toString()).toBe("PK");
});

test("an export can hold the accepted entries alone", async ({ page }) => {
  await page.locator("#open-export").click();
  await page.getByLabel("From").selectOption("Accepted");
  await expect(page.getByRole("button", { name: /^Handout/ })).toBeDisabled();
  await page.getByLabel("From").selectOption({ index: 0 });
  await entry(page, "迎角").getByRole("button", { name: "Accept" }).dispatchEvent("click");
  await page.getByLabel("From").selectOption("Accepted");
  await page.locator("#open-export").click();
  await expect(page.locator(".entry .term")).toHaveText(["迎角"]);
  expect(JSON.parse((await exported(page, "JSON")).toString())).toMatchObject({ glossary: [{ term: "迎角", related: [] }] });
});

test("leaving in the middle of typing a list asks first", async ({ page }) => {
  await page.locator("#open-settings").click();
  await page.locator("#known").pressSequentially("匀速平飞");
  const [asked] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(asked.type()).toBe("beforeunload");
  await asked.dismiss();
});

test("GIFT reads back with an independent parser", async ({ page }) => {
  await choose(page, "翼弦");
  await commit(page.locator("#name"), "弦~线#{甲}");
  await commit(page.locator("#definition"), HOSTILE);
  const questions = parseGift((await exported(page, "Moodle GIFT")).toString());
  expect(questions.map((question) => question.type)).toEqual(expect.arrayContaining(["MC", "Essay"]));
  const edited = questions.flatMap((question) => (question.type === "MC" && question.stem.text.includes("script") ? [question] : []));
  expect(edited.map((question) => question.stem.text.replaceAll("\u2060", ""))).toEqual([`＿＿＿：${HOSTILE}`]);
  expect(edited[0].choices.filter((choice) => choice.isCorrect).map((choice) => choice.text.text)).toEqual(["弦~线#{甲}"]);
});

test("a second export is the same as the first, until an entry changes", async ({ page }) => {
  const related = async (): Promise<string[]> =>
    JSON.parse((await exported(page, "JSON")).toString()).glossary.flatMap((entry: { related: string[] }) => entry.related);
  const before = await related();
  expect(before).toContain("迎角");
  expect(await related()).toEqual(before);
  await choose(page, "迎角");
  await commit(page.locator("#name"), "攻角");
  expect(await related()).not.toContain("迎角");
});

test("the keyboard reviews, and undoes", async ({ page }) => {
  const [first, second] = await page.locator(".entry .term").allTextContents();
  await page.locator("#entries").focus();
  for (const key of ["j", "a", "x"]) await page.keyboard.press(key);
  await expect(entry(page, first).getByRole("button", { name: "Accept" })).toHaveAttribute("aria-pressed", "true");
  await expect(entry(page, second)).toHaveCount(0);
  await page.keyboard.press("Control+z");
  await expect(entry(page, second)).toBeVisible();
  await page.keyboard.press("Control+Shift+z");
  await page.keyboard.press("/");
  await expect(page.locator("#search")).toBeFocused();
  await page.keyboard.type("rvr");
  await expect(page.locator(".entry .term")).toHaveText(["跑道视程"]);
});

test("keys that come faster than the page is drawn each judge their own entry", async ({ page }) => {
  const terms = await page.locator(".entry .term").allTextContents();
  await page.evaluate(() => {
    for (const key of "jaxxa") document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  });
  const accepted = page.getByTestId("entry").filter({ has: page.getByRole("button", { name: "Accept", pressed: true }) });
  await expect(accepted.locator(".term")).toHaveText([terms[0], terms[3]]);
  await expect(page.locator(".entry .term").nth(2)).toHaveText(terms[4]);
  await expect(page.locator("#name")).toHaveValue(terms[4]);
});

test("an Enter that comes before the search is drawn takes the search's match", async ({ page }) => {
  await page.locator("#search").evaluate((search: HTMLInputElement) => {
    search.value = "翼弦";
    search.dispatchEvent(new InputEvent("input", { bubbles: true }));
    search.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  });
  await expect(page.locator("#name")).toHaveValue("翼弦");
});

test("a joined name is split off, and Enter adds a term that the search does not find", async ({ page }) => {
  await paste(page, "素烧又称素坯烧制，是指坯体第一次入窑烧制的工序。");
  await expect(entry(page, "素烧")).toBeVisible();
  await expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read");
  await choose(page, "素烧");
  await page.getByRole("button", { name: "Split off “素坯烧制”" }).click();
  await expect(page.locator("#name")).toHaveValue("素坯烧制");
  await expect(entry(page, "素坯烧制").locator(".meaning")).toContainText("第一次入窑");
  await pick(page.locator("#search"), "釉烧");
  await expect(entry(page, "釉烧")).toBeVisible();
});

test("selected text becomes a term or a definition, past characters that take two units", async ({ page }) => {
  await paste(page, "窑变是指釉料在烧制中自然产生的色彩变化。😀𠮷师傅管这叫开门红，一年难得见着一回。");
  await expect(entry(page, "窑变")).toBeVisible();
  await page.getByRole("button", { name: "Terms", exact: true, pressed: true }).click();
  await selectInText(page, "管这叫");
  await page.getByRole("button", { name: "Add “管这叫” as a term" }).click();
  await selectInText(page, "一年难得见着一回");
  await page.getByRole("button", { name: "Use as the definition" }).click();
  await expect(entry(page, "管这叫").locator(".meaning")).toHaveText("一年难得见着一回");
});

test("thresholds, methods, filters and sorting change the list", async ({ page }) => {
  const defined = async (): Promise<number> => Number(/(\d+) defined/.exec(await page.getByTestId("done").innerText())?.[1]);
  const before = await defined();
  await page.locator("#open-settings").click();
  await page.getByLabel("Threshold").press("End");
  await expect.poll(defined).toBeLessThan(before);
  await page.getByLabel("Threshold").press("Home");
  await expect.poll(defined).toBeGreaterThanOrEqual(before);
  await commit(page.getByLabel("Known terms"), "匀速平飞");
  await expect(page.locator(".entry .term").first()).toHaveText("匀速平飞");
  await page.getByLabel("Sort by").selectOption("Count");
  await expect(page.locator(".entry .term").first()).toHaveText(/^(升力|阻力|飞机)$/);
  await page.getByLabel("Show").selectOption("More terms");
  await page.locator("#entries").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(page.getByTestId("entry").last()).toBeInViewport();
  expect(await page.getByTestId("entry").count()).toBeLessThan(50);
});

test("a project goes to a file and back, and can be deleted", async ({ page }) => {
  await choose(page, "迎角");
  await commit(page.locator("#gloss"), "AoA");
  const file = await exported(page, "Project file");
  await page.locator("#open-projects").click();
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(page.locator(".projects li")).toHaveCount(0);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Turn technical Chinese into a glossary" })).toBeVisible();
  await chooser(page).setInputFiles(textFile("saved.shuyu", file));
  await expect(entry(page, "迎角")).toContainText("AoA");
});

test("another text leaves the first project in the list", async ({ page }) => {
  await entry(page, "迎角").getByRole("button", { name: "Accept" }).click();
  await analyse(page, NETWORKS);
  await page.locator("#open-projects").click();
  await page.getByRole("button", { name: /flight.txt/ }).click();
  await expect(page.getByTestId("done")).toContainText("1 accepted");
});

test("two tabs do not overwrite each other", async ({ page, context, site }) => {
  await saved(page);
  const other = await context.newPage();
  await other.goto(site.url);
  await entry(other, "翼弦").getByRole("button", { name: "Accept" }).click();
  await saved(other);
  await entry(page, "迎角").getByRole("button", { name: "Accept" }).click();
  await expect(page.getByRole("alert")).toContainText("saved as a copy");
  await saved(page);
  for (const [tab, term] of [[page, "迎角"], [other, "翼弦"]] as const) {
    await tab.reload();
    await expect(tab.locator(".entry:has(.accept[aria-pressed=true]) .term")).toHaveText([term]);
  }
});

test("a full store is reported, and the work can still be taken away", async ({ page }) => {
  await saved(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await entry(page, "迎角").getByRole("button", { name: "Accept" }).click();
  await expect(page.getByRole("alert")).toContainText("storage is full or blocked");
  await expect(page.locator("#saved")).toHaveText("Not saved");
  expect((await exported(page, "Project file")).toString()).toContain('"accepted"');
});

test("a blocked store is reported, and analysis works", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await page.reload();
  await analyse(page, NETWORKS);
  await expect(page.getByRole("alert").first()).toContainText("storage is full or blocked");
});

test("typing is saved as it goes, undoes in one step, and Accept after it accepts", async ({ page }) => {
  await choose(page, "翼弦");
  await page.locator("#gloss").pressSequentially("chord line");
  const accept = page.locator(".detail").getByRole("button", { name: "Accept" });
  await accept.click();
  await expect(accept).toHaveAttribute("aria-pressed", "true");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.locator("#gloss")).toHaveValue("");
  await page.locator("#definition").press("Control+End");
  await page.keyboard.type(" 见 图一");
  await saved(page);
  await page.reload();
  await expect(entry(page, "翼弦")).toContainText("翼弦。 见 图一");
});

test("an emptied name is put back, and another entry's name merges the two", async ({ page }) => {
  await choose(page, "临界迎角");
  await commit(page.locator("#name"), " ");
  await expect(page.locator("#name")).toHaveValue("临界迎角");
  await expect(page.getByTestId("done")).toContainText("0 accepted");
  await commit(page.locator("#name"), "迎角");
  await expect(entry(page, "迎角")).toHaveCount(1);
  await expect(page.getByRole("button", { name: "Split off “临界迎角”" })).toBeVisible();
});

test("J goes on from where a rejected entry stood", async ({ page }) => {
  const names = await page.locator(".entry .term").allTextContents();
  await choose(page, names[3]);
  await entry(page, names[3]).getByRole("button", { name: "Reject" }).click();
  await page.keyboard.press("j");
  await expect(page.locator("#name")).toHaveValue(names[4]);
});

test("nothing moves under the pointer when it leaves the paste box or drags over the text", async ({ page }) => {
  await choose(page, "翼弦");
  const before = await page.locator("#text").boundingBox();
  await page.locator("#open-text").click();
  await page.getByTestId("text").fill("另一段文本");
  expect(await page.locator("#text").boundingBox()).toEqual(before);
  await page.locator("#open-text").click();
  const { x, y, height } = before ?? { x: 0, y: 0, height: 0 };
  await page.mouse.move(x + 40, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 160, y + height / 2 + 40, { steps: 5 });
  expect(await page.locator("#text").boundingBox()).toEqual(before);
  await page.mouse.up();
  await expect(page.locator(".footer")).toBeVisible();
});

test("a triple click selects a paragraph to define with", async ({ page }) => {
  await choose(page, "翼弦");
  await page.locator("#text span").getByText("等于重力").click({ clickCount: 3 });
  await page.getByRole("button", { name: "Use as the definition" }).click();
  await expect(page.locator("#definition")).toHaveValue(/^飞机平飞时.*匀速平飞。$/);
});
