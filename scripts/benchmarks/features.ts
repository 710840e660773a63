// Times every feature on a small and a large input, in the page and on the command line. Run it through scripts/benchmark.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { DONE, EXAMPLE, INPUTS, analyse, cell, elapsed, finish, repeat, row, timed, visit } from "./timing.ts";

const [shuyu, book] = process.argv.slice(2);
const RUNS = 3;
const READERS = ["txt", "md", "html", "mhtml", "srt", "docx", "pptx", "epub", "pdf"];
/** By the name on the command line, the name in the page. */
const EXPORTS = {
  handout: "Handout",
  docx: "Word handout",
  index: "Index",
  edition: "Reading edition",
  practice: "Practice page",
  anki: "Anki",
  quiz: "Quiz sheet",
  "quiz-docx": "Word paper",
  gift: "Moodle GIFT",
  "quiz-text": "Questions as text",
  "quiz-xlsx": "Questions as a table",
  chaoxing: "Chaoxing",
  wenjuanxing: "Wenjuanxing",
  xlsx: "Excel",
  csv: "CSV",
  tbx: "TBX-Basic",
  tbx2019: "TBX 2019",
  markdown: "Markdown",
  json: "JSON",
};

/** By feature: its times in the page and on the command line. */
type Times = Map<string, [number[], number[]]>;

function command(...args: string[]): Promise<number[]> {
  return repeat(RUNS, () => elapsed(() => execFileSync(shuyu, args, { stdio: "ignore" })));
}

function draft(...args: string[]): Promise<number[]> {
  return command("analyze", "--draft", ...args);
}

/** Measures in a new browser each time, with the engine up and without the close reading. */
function afresh(measure: (page: Page) => Promise<number>): Promise<number[]> {
  return repeat(RUNS, async () => {
    const { page, site, end } = await visit("dist", /reader/);
    await page.goto(site.url);
    await analyse(page, EXAMPLE);
    await pause(700);
    return measure(page).finally(end);
  });
}

async function open(page: Page, ...files: string[]): Promise<void> {
  await analyse(page, ...files);
  await page.getByText("could not be had").waitFor();
}

function exported(page: Page, format: string): Promise<number> {
  const option = page.locator(".option").filter({ has: page.getByText(format, { exact: true }) });
  return elapsed(() => Promise.all([page.waitForEvent("download"), option.dispatchEvent("click")]));
}

function view(text: string, name: string, ready: string): Promise<number[]> {
  return afresh(async (page) => {
    await open(page, text);
    return timed(page, "click", ready, () => page.getByRole("link", { name }).click());
  });
}

async function paper(page: Page, text: string): Promise<number> {
  await open(page, text);
  await page.getByRole("link", { name: "Paper" }).click();
  return timed(page, "click", ".questions li", () => page.getByRole("button", { name: "Set the paper" }).click());
}

async function exports(text: string, times: Times): Promise<void> {
  const first = async (page: Page, reviewing = 0): Promise<number> => {
    await open(page, text);
    await pause(reviewing);
    await page.locator("#open-export").click();
    return exported(page, "CSV");
  };
  times.set("First export, at once after the draft", [await afresh(first), []]);
  times.set("First export, after ten seconds of review", [await afresh((page) => first(page, 10_000)), []]);
  const { page, site, end } = await visit("dist", /reader/);
  await page.goto(site.url);
  await first(page);
  const afterEdit = await repeat(RUNS, async () => {
    await page.getByTestId("entry").getByRole("button", { name: "Accept" }).first().dispatchEvent("click");
    await pause(500);
    return exported(page, "CSV");
  });
  times.set("Export after an edit", [afterEdit, []]);
  for (const [format, name] of Object.entries(EXPORTS)) {
    const inPage = await repeat(RUNS, () => pause(300).then(() => exported(page, name)));
    times.set(`Export: ${name}`, [inPage, await draft(text, "--format", format, "-o", `${INPUTS}/out`)]);
  }
  times.set("Export: Project file", [await repeat(RUNS, () => pause(300).then(() => exported(page, "Project file"))), []]);
  await end();
}

async function features(size: string): Promise<Times> {
  const [times, text]: [Times, string] = [new Map(), `${INPUTS}/${size}.md`];
  for (const extension of READERS) {
    const file = `${INPUTS}/${size}.${extension}`;
    times.set(`Draft of ${extension.toUpperCase()}`, [await afresh((page) => analyse(page, file)), await draft(file)]);
  }
  await exports(text, times);
  times.set("Map", [await view(text, "Map", "#map .topic"), []]);
  times.set("Read", [await view(text, "Read", ".edition iframe"), []]);
  times.set("Paper", [await afresh((page) => paper(page, text)), []]);
  times.set("Lab", [await view(text, "Lab", ".methods"), []]);
  times.set("Quiz", [await view(text, "Study", ".question"), []]);
  times.set("Compare", [await view(text, "Compare", ".score"), await command("relate", "--pairs", `${INPUTS}/${size}.pairs.tsv`)]);

  const [chinese, english] = ["zh", "en"].map((language) => `${INPUTS}/${size}.${language}.md`);
  const pair = async (page: Page): Promise<number> => {
    await open(page, chinese, english);
    return timed(page, "click", DONE, () => page.getByRole("button", { name: "Pair the terms" }).click());
  };
  times.set("Pairing", [await afresh(pair), await draft(chinese, "--translation", english)]);

  const termbase = `${INPUTS}/${size}.csv`;
  const bring = async (page: Page): Promise<number> => {
    await open(page, text);
    await page.locator("#open-settings").click();
    return timed(page, "change", DONE, () => page.getByLabel("Import a termbase").setInputFiles(termbase));
  };
  times.set("Termbase import", [await afresh(bring), await draft(text, "--termbase", termbase)]);
  return times;
}

console.log("\n| command line, draft as JSON | MB | ms | ms per MB |\n|---|---|---|---|");
for (const [name, file] of [["The book", book], ["20,000 lines of “X：definition”", `${INPUTS}/dictionary.txt`]]) {
  const [times, megabytes] = [await draft(file, "--format", "json"), statSync(file).size / 1e6];
  row(name, cell([megabytes], "", 1), cell(times), cell(times.map((time) => time / megabytes)));
}

const [small, large] = [await features("small"), await features("large")];
console.log("\n| ms | page, small | page, large | command line, small | command line, large |\n|---|---|---|---|---|");
for (const [name, [inPage, onCommandLine]] of small) {
  const [largeInPage, largeOnCommandLine] = large.get(name) ?? [[], []];
  row(name, ...[inPage, largeInPage, onCommandLine, largeOnCommandLine].map((times) => cell(times)));
}
await finish();
