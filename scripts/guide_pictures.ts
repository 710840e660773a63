// Takes the pictures of the teacher's guide from the built site, in both languages: npx tsx scripts/guide_pictures.ts
import { readFileSync, writeFileSync } from "node:fs";
import { chromium, type Page } from "@playwright/test";
import { launchOptions } from "../tests/browser/browsers.ts";
import { commit } from "../tests/browser/fixtures.ts";
import { Site } from "../tests/browser/server.ts";

const COURSE = { "第1章 飞行原理.txt": "flight", "第2章 计算机网络.txt": "networks" };
const [WIDTH, HEIGHT, QUALITY] = [1100, 660, 72];

/** With a ring around what the guide says to press. */
async function take(page: Page, name: string, pressed?: string): Promise<void> {
  const ring = pressed ? await page.addStyleTag({ content: `${pressed} { outline: 3px solid #d9480f !important; outline-offset: 3px; }` }) : undefined;
  await page.waitForTimeout(800);
  const session = await page.context().newCDPSession(page);
  const clip = { x: 0, y: 0, width: WIDTH, height: HEIGHT, scale: 1.25 };
  const { data } = await session.send("Page.captureScreenshot", { format: "webp", quality: QUALITY, clip });
  writeFileSync(`www/guide/guide_${name}.webp`, Buffer.from(data, "base64"));
  await ring?.evaluate((style) => (style as Element).remove());
}

const [site, browser] = [new Site(), await chromium.launch(launchOptions)];
await site.start();
for (const [language, locale] of Object.entries({ zh: "zh-CN", en: "en-GB" })) {
  const page = await browser.newPage({ locale, viewport: { width: WIDTH, height: HEIGHT } });
  await page.goto(site.url);
  await page.addStyleTag({ content: ".toast { display: none; }" });
  await page.getByTestId("text").waitFor();
  await take(page, `open_${language}`, ".intake label.button");
  const files = Object.entries(COURSE).map(([name, example]) => ({ name, mimeType: "text/plain", buffer: readFileSync(`www/examples/${example}.txt`) }));
  await page.locator(".shell input[type=file]").first().setInputFiles(files);
  await page.locator("[data-stage=read]").waitFor();
  const first = page.getByTestId("entry").filter({ has: page.locator(".term").getByText("迎角", { exact: true }) });
  await page.getByTestId("chapter").first().getByRole("button").click();
  await first.locator(".accept").click();
  await first.locator(".term").click();
  await take(page, `check_${language}`, ".entry .verdicts:has([aria-pressed=true])");
  await page.locator("#open-export").click();
  await take(page, `handout_${language}`, "#open-export, .panel .option:nth-of-type(2)");
  await page.locator("#open-export").click();
  await page.locator(".contents .row > .link").first().click();
  await page.locator("a[href='#paper']").click();
  for (const [kind, count] of [4, 2, 2, 0, 3, 0].entries()) await commit(page.locator(".plan fieldset").nth(kind).locator("input").first(), String(count));
  await page.locator(".view button.primary").first().click();
  await take(page, `exam_${language}`, ".view button.primary");
  await page.locator("a[href='#read']").click();
  await page.frameLocator(".edition iframe").locator(".text .term").getByText("升力", { exact: true }).first().click();
  await take(page, `students_${language}`);
  await page.close();
}
await Promise.all([browser.close(), site.stop()]);
