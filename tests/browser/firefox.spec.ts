// The main job in Firefox. Playwright drives only its own build of that, so Puppeteer drives the system's.
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "./browsers.ts";
import { FLIGHT, ONE_FILE, TIDES, illustratedText } from "./fixtures.ts";
import { Site } from "./server.ts";

// In the one file, a worker of Firefox's now and then stalls while it loads a file, as docs/hosting.md says.
test.describe.configure({ retries: 4 });

for (const form of ["the site", "the one file"]) {
  // eslint-disable-next-line no-empty-pattern
  test(`in Firefox ${form} reads, keeps and exports a course`, async ({}, { outputDir }) => {
    test.setTimeout(300_000);
    mkdirSync(`${outputDir}/downloads`, { recursive: true });
    writeFileSync(`${outputDir}/kiln.md`, illustratedText().buffer);
    const extraPrefsFirefox = { "intl.accept_languages": "en-GB", "browser.download.folderList": 2, "browser.download.dir": `${outputDir}/downloads` };
    const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath(), extraPrefsFirefox });
    const site = new Site();
    await site.start();
    try {
      const [page, faults] = [await browser.newPage(), [] as unknown[]];
      page.on("pageerror", (error) => faults.push(error));
      page.setDefaultTimeout(60_000);
      await page.setViewport({ width: 1400, height: 900 });
      const press = (selector: string): Promise<void> => page.locator(selector).click();
      const exported = async (format: string, ending: string): Promise<string> => {
        await press("#open-export");
        await press(`.option:enabled ::-p-text(${format})`);
        const contents = (): string => {
          const path = `${outputDir}/downloads/${readdirSync(`${outputDir}/downloads`).find((name) => name.endsWith(ending))}`;
          return existsSync(path) ? readFileSync(path, "utf8") : "";
        };
        await expect.poll(contents, { timeout: 60_000 }).not.toBe("");
        await press("#open-export");
        return contents();
      };

      await page.goto(form === "the site" ? site.url : ONE_FILE);
      const chooser = await page.waitForSelector(".shell input[type=file]");
      await chooser?.uploadFile(resolve(FLIGHT), resolve(TIDES), `${outputDir}/kiln.md`);
      await page.waitForSelector("[data-testid=done][data-stage=read]");
      const rejected = await page.$eval("[data-testid=entry] .term", (term) => term.textContent);
      await press("[data-testid=entry] .reject");
      await page.waitForFunction((term) => document.querySelector("[data-testid=entry] .term")?.textContent !== term, {}, rejected);
      await page.waitForSelector("#saved::-p-text(Saved)");
      if (form === "the site") await page.waitForFunction(() => navigator.serviceWorker.controller);
      await page.reload();
      await page.waitForSelector("[data-testid=done]");

      const terms = (await exported("CSV", ".csv")).split("\n").map((row) => row.split(",")[0]);
      expect(["失速", "潮差", "氧化焰", rejected].map((term) => terms.includes(term ?? ""))).toEqual([true, true, true, false]);
      expect(await exported("Word handout", ".docx")).toMatch(/^PK/);
      expect(await exported("Reading edition", ".edition.html")).toContain('<img alt="窑炉"');

      await press("a[href='#read']");
      const meaning = (): Promise<string | undefined> =>
        page.evaluate(() => {
          const edition = document.querySelector<HTMLIFrameElement>(".edition iframe")?.contentDocument;
          edition?.querySelector<HTMLElement>(".started .text .term")?.click();
          return edition?.querySelector("[data-testid=meaning]")?.textContent ?? undefined;
        });
      await expect.poll(meaning).toContain("Defined in");
      expect([faults, (await page.$$(".notice.error")).length]).toEqual([[], 0]);
    } finally {
      await Promise.all([browser.close(), site.stop()]);
    }
  });
}
