// The app in one file, and the pages that say why the app cannot start.
import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { FLIGHT, ONE_FILE, analyse, chooser, download, entry, expect, paste, test } from "./fixtures.ts";

test("the site offers it, and alone in a folder it asks for no other file", async ({ page, site }, { outputDir }) => {
  await page.goto(site.url);
  mkdirSync(`${outputDir}/U 盘`, { recursive: true });
  const path = `${outputDir}/U 盘/术语.html`;
  writeFileSync(path, await download(page, page.getByRole("link", { name: /one file/ })));
  expect(statSync(path).size).toBeLessThan(35_000_000);
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await site.stop();
  await page.goto(pathToFileURL(path).href);
  await paste(page, "The gas turbine has an axial compressor. Gas turbines are efficient. We inspect the gas turbine every year.");
  await expect(entry(page, "gas turbine")).toContainText("×3");
  await chooser(page).setInputFiles("tests/fixtures/cases/glossary-table.docx");
  await expect(page.getByTestId("done")).toHaveAttribute("data-source", "glossary-table.docx");
  await page.getByRole("button", { name: "Help" }).click();
  await page.getByRole("link", { name: "Teacher's guide" }).click();
  await expect(page.locator(".guide img").last()).not.toHaveJSProperty("naturalWidth", 0);
  expect(requests.filter((url) => !/^(blob|data):/.test(url) && !url.startsWith(pathToFileURL(path).href))).toEqual([]);
});

test("a folder brings the whole index and OCR, once and for all", async ({ page, site }) => {
  test.setTimeout(240_000);
  const compared = async (address: string): Promise<string> => {
    await page.goto(`${address}#compare`);
    return page.locator(".view:has(.score)").innerText();
  };
  const [whole, abridged] = [await compared(site.url), await compared(ONE_FILE)];
  expect(abridged).not.toBe(whole);
  await chooser(page).setInputFiles("tests/fixtures/kiln-screenshot.png");
  await expect(page.getByRole("alert")).toContainText("Choose their folder under Offline");

  await page.getByRole("link", { name: "Compare" }).click();
  await page.locator("#open-offline").click();
  await page.getByLabel("Choose a folder").setInputFiles("www/examples");
  await expect(page.locator(".panel")).toContainText("neither a whole index nor the OCR models");
  await page.getByLabel("Choose a folder").setInputFiles("dist");
  await expect(page.locator(".panel dd")).toHaveText(["added from your folder", "added from your folder"], { timeout: 60_000 });
  await expect(page.locator(".view")).toHaveText(whole, { useInnerText: true });
  await page.reload();
  expect(await compared(ONE_FILE)).toBe(whole);
  await chooser(page).setInputFiles("tests/fixtures/kiln-screenshot.png");
  await expect(page.getByTestId("entry").first()).toBeVisible({ timeout: 120_000 });

  await page.locator("#open-offline").click();
  await page.getByRole("button", { name: "Remove what was added" }).click();
  await expect(page.locator(".panel dd").first()).toHaveText("abridged");
});

test("a copy that was cut short says so", async ({ page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  for (const bytes of [20_000_000, 400_000]) {
    writeFileSync(`${outputDir}/${bytes}.html`, readFileSync("dist/shuyu.html").subarray(0, bytes));
    await page.goto(pathToFileURL(`${outputDir}/${bytes}.html`).href);
    await expect(page.getByText("This file is incomplete")).toBeVisible();
  }
});

test("index.html opened from a disk, or from inside a zip, leads to the one file", async ({ page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  copyFileSync("dist/index.html", `${outputDir}/index.html`);
  for (const path of [`${outputDir}/index.html`, "dist/index.html"]) {
    await page.goto(pathToFileURL(path).href);
    await expect(page.getByText("double-click")).toBeVisible();
    await expect(page.getByText("Loading…")).toBeHidden();
  }
  await page.getByRole("link", { name: "shuyu.html" }).first().click();
  await expect(page.getByTestId("text")).toBeVisible();
});

test("a browser that is too old is told which will do", async ({ page, site }) => {
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  for (const address of [site.url, ONE_FILE]) {
    await page.goto(address);
    await expect(page.getByText("This browser is too old")).toBeVisible();
    await expect(page.getByText("Loading…")).toBeHidden();
  }
});

test.describe("inside WeChat", () => {
  test.use({ userAgent: "Mozilla/5.0 (Linux; Android 14) Chrome/130.0 Mobile MicroMessenger/8.0.50", viewport: { width: 390, height: 800 } });

  test("she is told how to leave it, before her work and before an export", async ({ page, site }) => {
    await page.goto(site.url);
    await expect(page.getByRole("alert")).toContainText("Open in Browser");
    await analyse(page, FLIGHT);
    await page.locator("#open-export").click();
    await expect(page.locator(".panel").getByRole("alert")).toContainText("Open in Browser");
  });
});
