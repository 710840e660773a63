// Scans, photos and pasted screenshots. The site must have been built with the models for OCR.
import { readFileSync } from "node:fs";
import { choose, chooser, entry, expect, hold, saved, test } from "./fixtures.ts";

const SCAN = "tests/fixtures/kiln-scan.pdf";
const SCREENSHOT = "tests/fixtures/kiln-screenshot.png";
const RECOGNITION = { timeout: 120_000 };

test.describe.configure({ timeout: 240_000 });

test("chosen pages are read first and the rest on request, and no page twice", async ({ page, site }) => {
  const release = hold(site, /ocr_rec/);
  await page.goto(site.url);
  expect(site.sent.filter(({ file }) => file.includes("ocr"))).toEqual([]);
  await chooser(page).setInputFiles(SCAN);
  await page.getByLabel("Only these pages").fill("9");
  await page.keyboard.press("Enter");
  await expect(page.locator(".recognising")).toContainText("from among 1–3");
  await page.getByLabel("Only these pages").fill("2");
  await page.keyboard.press("Enter");
  release();
  await expect(entry(page, "窑变")).toBeVisible(RECOGNITION);
  await expect(page.locator(".list .warning")).toContainText("p. 1, 3");
  await entry(page, "窑变").getByRole("button", { name: "Accept" }).click();

  const releaseAgain = hold(site, /ocr_rec/);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.getByRole("button", { name: "Read these pages" }).click();
  await page.getByLabel("Only these pages").fill("1");
  await page.keyboard.press("Enter");
  releaseAgain();
  await expect(page.locator(".list .warning")).toContainText("p. 3", RECOGNITION);
  await expect(page.getByTestId("done")).toHaveAttribute("data-source", "kiln-scan.pdf");
  await page.getByRole("button", { name: "Read these pages" }).click();
  await expect(page.locator(".list .warning")).toHaveCount(0, RECOGNITION);
  await expect(entry(page, "匣钵")).toContainText("不受烟火污染", RECOGNITION);
  await expect(page.getByTestId("done")).toHaveAttribute("data-source", "kiln-scan.pdf");
  await expect(entry(page, "窑变").getByRole("button", { name: "Accept" })).toHaveAttribute("aria-pressed", "true");
  await saved(page);

  await page.reload();
  await choose(page, "匣钵");
  await expect(page.locator(".strip image[href^='blob:']")).toHaveCount(2);
  hold(site, /ocr_(det|rec)/);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.locator("#open-text").click();
  await page.getByRole("button", { name: "New text" }).click();
  await chooser(page).setInputFiles({ name: "copy.pdf", mimeType: "application/pdf", buffer: readFileSync(SCAN) });
  await expect(page.getByTestId("done")).toHaveAttribute("data-source", "copy.pdf");
});

test("a pasted screenshot is read, and its picture goes with its project", async ({ page, site }) => {
  await page.goto(site.url);
  await page.getByTestId("text").evaluate(
    (box, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    [...readFileSync(SCREENSHOT)],
  );
  await expect(entry(page, "窑变")).toContainText("意外变化", RECOGNITION);
  await saved(page);
  const storedPages = (): Promise<number> =>
    page.evaluate(async () => {
      const done = <T>(request: IDBRequest<T>): Promise<T> => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const keys = await done((await done(indexedDB.open("shuyu"))).transaction("texts").objectStore("texts").getAllKeys());
      return keys.filter((key) => Array.isArray(key) && key[2] === "picture").length;
    });
  expect(await storedPages()).toBe(1);
  await page.locator("#open-projects").click();
  page.once("dialog", (dialog) => void dialog.accept());
  await page.getByRole("button", { name: /^Delete/ }).click();
  await expect.poll(storedPages).toBe(0);
});

test("stopping keeps a file's other pages, and a site without the models says so", async ({ page, site }) => {
  hold(site, /ocr_rec/);
  await page.goto(site.url);
  await chooser(page).setInputFiles("tests/fixtures/cases/pdf-some-pages-scanned.pdf");
  await page.getByRole("button", { name: "Stop and use what is read" }).click();
  await expect(page.locator(".list .warning")).toContainText(/p\. \d.*scanned/);

  const read = site.read;
  site.read = async (file) => (file.endsWith("files.json") ? Buffer.from(String(await read(file)).replace("ocr_det", "other")) : read(file));
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await chooser(page).setInputFiles(SCREENSHOT);
  await expect(page.getByRole("alert")).toContainText("built without them");
});
