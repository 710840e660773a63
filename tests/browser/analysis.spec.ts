import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { FLIGHT, NETWORKS, SHUYU, TIDES, analyse, choose, chooser, entry, expect, exported, isShard, paste, seeAlso, test, textFile } from "./fixtures.ts";

test.beforeEach(({ page, site }) => page.goto(site.url));

test("a chosen file gives a glossary with definitions and related terms", async ({ page, site }) => {
  await analyse(page, FLIGHT);
  await expect(entry(page, "迎角")).toContainText("是指翼弦与相对气流之间的夹角");
  await choose(page, "迎角");
  await expect(seeAlso(page)).toContainText("翼弦");
  const fetched = site.sent.map(({ file }) => file);
  expect(fetched.filter((file) => /(pdf|english|xlsx)_worker/.test(file))).toEqual([]);
  expect(fetched.filter((file) => isShard(file)).length).toBeLessThan(100);
});

test("the page and the command line give the same result", async ({ page }) => {
  for (const file of [NETWORKS, TIDES]) {
    await analyse(page, file);
    const printed = execFileSync(SHUYU, ["analyze", file, "--format", "json"]);
    expect(JSON.parse((await exported(page, "JSON")).toString())).toEqual(JSON.parse(printed.toString()));
  }
});

test("an example, pasted text and a dropped file are all analysed", async ({ page }) => {
  await page.getByRole("button", { name: "Cells (Traditional)" }).click();
  await expect(entry(page, "粒線體")).toContainText("［粒線體］是細胞進行呼吸作用");
  await paste(page, "窑变是指釉料在烧制中自然产生的色彩变化。");
  await expect(entry(page, "窑变")).toBeVisible();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.txt"));
    return transfer;
  }, readFileSync(NETWORKS, "utf8"));
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(page.getByTestId("done")).toHaveAttribute("data-source", "dropped.txt");
});

test("bad files are named with their causes and cost neither the others nor earlier work", async ({ page }) => {
  await page.getByTestId("analyze").click();
  await expect(page.getByRole("alert")).toContainText("Paste some text");
  await chooser(page).setInputFiles(["tests/fixtures/scanned.pdf", TIDES, "tests/fixtures/encrypted.pdf", FLIGHT]);
  await expect(page.getByTestId("done")).toHaveAttribute("data-source", "tides-gbk.pdf, flight.txt", { timeout: 60_000 });
  await expect(page.getByRole("alert")).toContainText(/scanned.pdf: .*OCR.*encrypted.pdf: .*password/s);
  await choose(page, "潮差");
  await expect(page.locator(".occurrence").first()).toContainText(/tides-gbk.pdf, .*p. 2/);
  await chooser(page).setInputFiles(textFile("a.exe", Buffer.alloc(64)));
  await expect(page.getByRole("alert")).toContainText("a.exe: it is a binary file");
  await expect(entry(page, "潮差")).toBeVisible();
});

test("English is tagged by a part that loads only then", async ({ page, site }) => {
  await paste(page, "The gas turbine has an axial compressor. Gas turbines are efficient. We inspect the gas turbine every year.");
  await expect(entry(page, "gas turbine")).toContainText("×3");
  expect(site.sent.some(({ file }) => file.endsWith("english_worker_bg.wasm"))).toBe(true);
});

test("cancelling a long analysis keeps the glossary that was on show", async ({ page }) => {
  await analyse(page, FLIGHT);
  await chooser(page).setInputFiles(textFile("long.txt", readFileSync(NETWORKS, "utf8").repeat(8000)));
  await expect(page.getByRole("status")).toContainText("Drafting the chapters");
  await expect(page.getByTestId("done")).toHaveCount(0);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByTestId("done")).toHaveAttribute("data-source", "flight.txt");
  expect((await exported(page, "CSV")).toString()).toContain("迎角");
});

test("a long text's chains follow its draft, and its JSON waits for them", async ({ page, site }) => {
  const read = site.read;
  site.read = (file) => (/reader/.test(file) ? Promise.reject(new Error(file)) : read(file));
  await chooser(page).setInputFiles(textFile("long.txt", readFileSync(FLIGHT, "utf8").repeat(100)));
  await expect(entry(page, "迎角")).toContainText("夹角");
  expect(JSON.parse((await exported(page, "JSON")).toString()).chains.length).toBeGreaterThan(50);
  await expect(page.locator("#text .chain").first()).toBeVisible();
});

test("a crashed engine is replaced with nothing lost", async ({ page }) => {
  await analyse(page, FLIGHT);
  await entry(page, "迎角").getByRole("button", { name: "Accept" }).click();
  const replaced = page.waitForEvent("worker");
  await page.workers()[0].evaluate(() => self.postMessage(["crashed", "out of memory"]));
  await page.getByRole("link", { name: "Map" }).click();
  await replaced;
  expect((await exported(page, "CSV")).toString()).toMatch(/迎角,angle of attack,.*✓/);
});

for (const [fault, message] of [["missing", "cannot be reached"], ["corrupt", "is damaged"]]) {
  test(`a ${fault} shard is an error with a retry, and the glossary stays usable`, async ({ page, site }) => {
    const read = site.read;
    const broken = (): Promise<Buffer> => (fault === "missing" ? Promise.reject(new Error()) : Promise.resolve(Buffer.from("x")));
    site.read = (file) => (isShard(file) ? broken() : read(file));
    await analyse(page, FLIGHT);
    await choose(page, "迎角");
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(entry(page, "迎角")).toContainText("夹角");
    await page.getByRole("link", { name: "Compare" }).click();
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.locator(".score")).toHaveCount(0);
    site.read = read;
    await page.getByRole("button", { name: "Retry" }).click();
    await expect(page.locator(".score")).toContainText(/0\.\d\d ± 0\.\d\d/);
  });
}

test("a deployer can point the site at another index", async ({ page, site }) => {
  const read = site.read;
  site.read = async (file) => {
    if (file.startsWith("index/")) throw new Error("moved");
    if (file !== "index.html") return read(file.replace(/^elsewhere\//, "index/"));
    return Buffer.from((await read(file)).toString().replace('content="index/"', 'content="elsewhere"'));
  };
  await page.goto(`${site.url}?again#compare`);
  await expect(page.locator(".score")).toBeVisible();
});

test("two settings that change before the page is drawn again are both kept", async ({ page }) => {
  await analyse(page, FLIGHT);
  await page.locator("#open-settings").click();
  await page.evaluate(() => {
    for (const [selector, value, event] of [["#stopped", "翼弦", "change"], [".panel [type=range]", "14", "input"]]) {
      Object.assign(document.querySelector(selector) as Element, { value }).dispatchEvent(new Event(event, { bubbles: true }));
    }
  });
  await expect(page.locator(".panel")).toContainText("0.80");
  await expect(page.locator("#stopped")).toHaveAttribute("data-committed", "翼弦");
});
