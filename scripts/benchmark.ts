// Times the built site in Chromium beside Python's jieba.analyse. Run it through scripts/benchmark.
import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { launchOptions } from "../tests/browser/chromium.ts";
import { Site } from "../tests/browser/server.ts";

const [python, book, tenfold] = process.argv.slice(2);
const RUNS = 5;

function median(values: number[]): number {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Milliseconds in the page's own clock, from an event to the frame after `selector` first matches. */
async function timed(page: Page, event: string, selector: string, act: () => Promise<unknown>): Promise<number> {
  await page.evaluate(`window.elapsed = new Promise((done, fail) => addEventListener(${JSON.stringify(event)}, () => {
    const [start, before] = [performance.now(), document.querySelector(${JSON.stringify(selector)})?.textContent];
    const look = () => {
      const now = document.querySelector(${JSON.stringify(selector)})?.textContent;
      if (now !== undefined && now !== before) setTimeout(() => done(performance.now() - start));
      else if (performance.now() - start > 60000) fail(new Error("nothing changed"));
      else requestAnimationFrame(look);
    };
    look();
  }, { capture: true, once: true })); undefined`);
  await act();
  return page.evaluate<number>("window.elapsed");
}

function analyse(page: Page, file: string): Promise<number> {
  const choose = (): Promise<void> => page.locator("input[type=file]").first().setInputFiles(file);
  return timed(page, "change", `[data-testid=done][data-source="${basename(file)}"]`, choose);
}

const site = new Site();
await site.start();
const browser = await chromium.launch(launchOptions);
const options = { locale: "en", viewport: { width: 1400, height: 900 }, serviceWorkers: "block" } as const;
const page = await (await browser.newContext(options)).newPage();
page.setDefaultTimeout(300_000);
// The engine's memory only grows, so its size at the end is its peak.
await page.route("**/worker.js", async (route) => {
  const keep = "const make = WebAssembly.instantiateStreaming; WebAssembly.instantiateStreaming = async (...all) => (self.made = await make(...all));";
  await route.fulfill({ contentType: "text/javascript", body: keep + (await (await route.fetch()).text()) });
});
await page.goto(site.url);
const warmUp = "www/examples/flight.txt";
await analyse(page, warmUp);
const gzipped = (counts: (file: string) => boolean): number =>
  site.sent.filter(({ file }) => counts(file)).reduce((sum, { body }) => sum + gzipSync(body).length, 0) / 1000;
const untilInput = gzipped((file) => !/worker|^index\//.test(file));
const untilGlossary = gzipped((file) => !file.startsWith("index/"));

await page.evaluate(`window.tasks = [0];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" })`);
const times: number[] = [];
for (let run = 0; run < RUNS; run++) {
  if (run > 0) await analyse(page, warmUp);
  await page.locator(".related .link").first().waitFor();
  times.push(await analyse(page, book));
}
for (let step = 0; step < 40; step++) {
  await page.locator(step % 2 ? "#entries" : "#text").hover();
  await page.mouse.wheel(0, 900);
  if (step % 4 === 0) await page.getByRole("button", { name: "Next section" }).click();
}
const longest = Math.max(...(await page.evaluate<number[]>("tasks")));

async function slide(label: string, selector: string, steps: number[]): Promise<number> {
  const moves: number[] = [];
  for (const step of steps) {
    await page.waitForTimeout(1000);
    moves.push(await timed(page, "input", selector, () => page.getByLabel(label).fill(String(step))));
  }
  return median(moves);
}
await page.locator("#open-settings").click();
const definitionSlider = await slide("Threshold", "[data-testid=done]", [2, 12, 4, 14, 8]);
await page.getByLabel("Method").nth(1).selectOption("Association rules");
const ruleSlider = await slide("Confidence ≥", "[data-testid=done]", [10, 16, 8, 14, 12]);
await page.getByLabel("Method").nth(1).selectOption({ index: 0 });
await page.locator("#open-settings").click();
await page.getByRole("link", { name: "Lab" }).click();
await page.locator(".methods").waitFor();
const labSlider = await slide("Confidence ≥", ".passing", [2, 12, 6, 14, 4]);
await page.getByRole("link", { name: "Glossary" }).click();

const long = await analyse(page, tenfold);
const memory = await page.workers().at(-1)?.evaluate<number>("self.made.instance.exports.memory.buffer.byteLength / 1e6");
await browser.close();
await site.stop();
const jieba = execFileSync(python, ["scripts/benchmark_inputs.py", "jieba", book]).toString().trim().split(" ").map(Number);

const rows: [string, number | undefined, string][] = [
  [`file chosen to glossary shown, median of ${RUNS}`, median(times), "ms"],
  ["jieba `extract_tags`, dictionary loaded", jieba[0], "ms"],
  ["jieba `textrank`", jieba[1], "ms"],
  ["ten times the text", long, `ms, ${(long / median(times)).toFixed(1)} times as long`],
  ["the engine's peak memory for that", memory, "MB"],
  ["gzipped until the page takes input", untilInput, "KB"],
  ["gzipped until the first glossary", untilGlossary, "KB"],
  ["longest main-thread task, analysing and scrolling (0: none over 50)", longest, "ms"],
  ["moving the definition threshold", definitionSlider, "ms"],
  ["moving a rule threshold in Settings", ruleSlider, "ms"],
  ["moving a rule threshold in the lab", labSlider, "ms"],
];
console.log(["| | measured |", "|---|---|", ...rows.map(([name, value, unit]) => `| ${name} | ${value?.toFixed(0)} ${unit} |`)].join("\n"));
