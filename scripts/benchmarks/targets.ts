// Times the book in Chromium beside Python's jieba.analyse, and weighs the downloads. Run it through scripts/benchmark.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { DONE, EXAMPLE, INPUTS, analyse, cell, elapsed, finish, median, repeat, row, stopwatch, timed, visit, withWorkerScript } from "./timing.ts";

const [python, book, otherBuild] = process.argv.slice(2);
const RUNS = 5;
const FILES = 14;
const READER = /reader/;
/** Milliseconds that a user takes to choose her file. */
const CHOOSING = 3000;
/** Milliseconds that a whole book's close reading may take. */
const READING = 1_200_000;

function closeReading(page: Page): Promise<void> {
  return page.locator(`${DONE}[data-stage=read]`).waitFor({ timeout: READING });
}

/** Each file is held back for a while, so what has been sent when something appears is what it waited for. */
async function downloads(): Promise<void> {
  const { page, site, end } = await visit();
  const read = site.read;
  site.read = (file) => pause(400).then(() => read(file));
  const report = (until: string): void => {
    const sent = site.sent.filter(({ file }) => !file.startsWith("index/"));
    row(`Gzipped until ${until}`, cell([sent.reduce((sum, { body }) => sum + gzipSync(body).length, 0) / 1000], " KB"));
  };
  await page.goto(site.url, { waitUntil: "commit" });
  await page.locator("#landing textarea").waitFor();
  report("the page takes input");
  await analyse(page, EXAMPLE);
  report("the first draft");
  await closeReading(page);
  report("the first close reading, without the index's files");
  await end();
}

/** jieba is timed in each run, since a shared machine's speed drifts. */
async function drafts(): Promise<number> {
  const [chapter, first, again, jieba]: number[][] = [[], [], [], []];
  for (let run = 0; run < RUNS; run++) {
    const { page, site, end } = await visit("dist", READER);
    await page.goto(site.url);
    await pause(CHOOSING);
    const shown = await stopwatch(page, "change", ".preview");
    first.push(await analyse(page, book));
    chapter.push(await shown());
    await analyse(page, EXAMPLE);
    await pause(CHOOSING);
    again.push(await analyse(page, book));
    await end();
    jieba.push(Number(execFileSync(python, ["scripts/benchmark_inputs.py", "jieba", book])));
  }
  const against = (times: number[]): string =>
    `${cell(times, " ms")}; ${cell(times.map((time, run) => jieba[run] / time), "×", 1)} jieba's speed`;
  row("jieba's `extract_tags`, dictionary loaded", cell(jieba, " ms"));
  row("File chosen to draft shown: a tab's first book", against(first));
  row("The same, to its first chapter's glossary", against(chapter));
  row("To the draft of its second book", against(again));
  return median(first);
}

/** The book in several files, of which one of middling length then gains a sentence. */
async function revision(): Promise<void> {
  const sections = readFileSync(book, "utf8").split(/^(?=# )/m);
  const each = Math.ceil(sections.length / FILES);
  const texts = Array.from({ length: FILES }, (_, at) => sections.slice(at * each, (at + 1) * each).join(""));
  const files = texts.map((text, at) => ({ name: `${at + 1}.md`, mimeType: "text/plain", buffer: Buffer.from(text) }));
  const middling = [...files].sort((a, b) => a.buffer.length - b.buffer.length)[files.length >> 1];
  const revised = { ...middling, buffer: Buffer.concat([middling.buffer, Buffer.from("\n\n窑变是指釉料在烧制中产生的色彩变化。\n")]) };
  const [whole, anew]: number[][] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const { page, site, end } = await visit("dist", READER);
    await page.goto(site.url);
    await pause(CHOOSING);
    whole.push(await timed(page, "change", DONE, () => page.locator("input[type=file]").first().setInputFiles(files)));
    await page.getByText("could not be had").waitFor();
    await page.locator("#open-projects").click();
    await pause(CHOOSING);
    const replace = page.locator(".files input").nth(files.indexOf(middling));
    anew.push(await timed(page, "change", DONE, () => replace.setInputFiles(revised)));
    await end();
  }
  row(`The book in ${files.length} files, to its draft`, cell(whole, " ms"));
  row("One of them revised, to the new draft", `${cell(anew, " ms")}; ${cell(anew.map((time, run) => time / whole[run]), "", 2)} of that`);
}

/** From the double click, in a browser that has never opened it. */
async function oneFile(): Promise<void> {
  const [input, draft]: number[][] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const { page, end } = await visit();
    const opened = page.goto(pathToFileURL("dist/shuyu.html").href, { waitUntil: "commit" });
    input.push(await elapsed(() => opened.then(() => page.locator("textarea:visible").waitFor())));
    await pause(CHOOSING);
    draft.push(await analyse(page, book));
    await end();
  }
  row("The one file: opened to taking input", cell(input, " ms"));
  row("The one file: book chosen to draft shown", cell(draft, " ms"));
}

async function returnVisits(folder: string): Promise<number[]> {
  const { page, site, end } = await visit(folder, READER);
  await page.goto(site.url);
  await analyse(page, book);
  await pause(3000);
  const times = await repeat(RUNS, async () => {
    await page.reload({ waitUntil: "commit" });
    const shown = await page.waitForFunction((done) => document.querySelector(done) && performance.now(), DONE);
    await pause(3000);
    return Number(await shown.jsonValue());
  });
  await end();
  return times;
}

async function handling(page: Page): Promise<void> {
  const change = (label: string, selector: string, values: (string | number)[]): Promise<number[]> =>
    repeat(RUNS, async (run) => {
      await pause(1000);
      return timed(page, "input", selector, () => page.getByLabel(label).first().fill(String(values[run])));
    });
  row("A keystroke in the search box", cell(await change("Search", "#entries", ["网", "网络", "", "梯", ""]), " ms"));
  await page.locator("#open-settings").click();
  row("Moving the definition threshold", cell(await change("Threshold", DONE, [2, 12, 4, 14, 8]), " ms"));
  await page.getByLabel("Method").nth(1).selectOption({ index: 1 });
  await pause(3000);
  row("Moving a rule threshold in Settings: its label", cell(await change("Confidence ≥", ".panel", [2, 12, 6, 14, 4]), " ms"));
  await pause(3000);
  row("The same: the glossary, made anew", cell(await change("Confidence ≥", DONE, [2, 12, 6, 14, 4]), " ms"));
  await page.locator("#open-settings").click();
  await page.getByRole("link", { name: "Lab" }).click();
  await page.locator(".methods").waitFor();
  row("Moving a rule threshold in the lab", cell(await change("Confidence ≥", ".passing", [2, 12, 6, 14, 4]), " ms"));
}

async function working(): Promise<void> {
  const { page, site, end } = await visit();
  await page.goto(site.url);
  await page.evaluate(`window.tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" })`);
  await analyse(page, EXAMPLE).then(() => closeReading(page));
  await analyse(page, book);
  const firstChapter = elapsed(() => page.getByText(/Reading closely: [1-9]/).waitFor());
  const wholeBook = elapsed(() => closeReading(page));
  row("From the draft to the close reading of the first chapter", cell([(await firstChapter) / 1000], " s"));
  row("To that of the whole book", cell([(await wholeBook) / 1000], " s"));
  for (let step = 0; step < 20; step++) {
    await page.locator(step % 2 ? "#entries" : "#text").hover();
    await page.mouse.wheel(0, 900);
    if (step % 4 === 0) await page.getByRole("button", { name: "Next section" }).click();
  }
  const longest = await page.evaluate<number>("Math.max(50, ...tasks)");
  row("Longest main-thread task, analysing and scrolling (50: none over it)", cell([longest], " ms"));
  await page.mouse.move(0, 0);
  await handling(page);
  await end();
}

async function tenfold(bookTime: number): Promise<void> {
  const [engine, twin]: number[][] = [[], []];
  const times = await repeat(3, async () => {
    const { page, site, end } = await visit("dist", /reader\.onnx/);
    // A worker's memory only grows, so its size at the end is its peak.
    withWorkerScript(site, `const Instance = WebAssembly.instantiate, make = WebAssembly.instantiateStreaming;
      WebAssembly.instantiate = async (...all) => (self.made = await Instance(...all));
      WebAssembly.instantiateStreaming = async (...all) => (self.made = await make(...all))`);
    await page.goto(site.url);
    await pause(CHOOSING);
    const time = await analyse(page, `${INPUTS}/tenfold.md`);
    await page.getByText("could not be had").waitFor();
    for (const worker of page.workers()) {
      const memories = { engine_worker: engine, engine_twin: twin }[await worker.evaluate<string>("name")];
      memories?.push(await worker.evaluate<number>("(made.instance ?? made).exports.memory.buffer.byteLength / 1e6"));
    }
    await end();
    return time;
  });
  row("Ten times the Chinese characters, to the draft", `${cell(times, " ms")}; ${cell([median(times) / bookTime], "×", 1)} the first book's time`);
  row("The engine's peak memory for that, with its chains", cell(engine, " MB"));
  row("A twin's", cell(twin, " MB"));
}

console.log("| | measured |\n|---|---|");
await downloads();
const bookTime = await drafts();
await revision();
await oneFile();
row("Return visit to the book's glossary", cell(await returnVisits("dist"), " ms"));
if (otherBuild) row("The same, in the other build", cell(await returnVisits(otherBuild), " ms"));
await working();
await tenfold(bookTime);
await finish();
