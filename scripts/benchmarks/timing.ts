// What the benchmarks share: the site in Chromium, the page's own clock, and the cells of a table.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { launchOptions } from "../../tests/browser/browsers.ts";
import { Site } from "../../tests/browser/server.ts";

/** Where benchmark_inputs.py puts the files. */
export const INPUTS = "target/benchmark";
export const EXAMPLE = "www/examples/flight.txt";
export const DONE = "[data-testid=done]";
const PATIENCE = 120_000;

const browser = await chromium.launch(launchOptions);

export interface Visit {
  page: Page;
  site: Site;
  end: () => Promise<void>;
}

/** A browser that has never seen the site. `withheld` files are missing from it. */
export async function visit(folder = "dist", withheld = /^$/): Promise<Visit> {
  const site = new Site();
  site.read = (file) => (withheld.test(file) ? Promise.reject(new Error(file)) : readFile(`${folder}/${file}`));
  await site.start();
  const context = await browser.newContext({ locale: "en", viewport: { width: 1400, height: 900 }, serviceWorkers: "block" });
  context.setDefaultTimeout(PATIENCE);
  return { page: await context.newPage(), site, end: () => context.close().then(() => site.stop()) };
}

/** Has each of the site's workers run this first. */
export function withWorkerScript(site: Site, script: string): void {
  const read = site.read;
  site.read = async (file) => (file.endsWith("/worker.js") ? Buffer.from(`${script};\n${String(await read(file))}`) : read(file));
}

export function finish(): Promise<void> {
  return browser.close();
}

/**
 * Measures in the page's own clock, from the next such event to the frame after the text of `selector` appears or
 * changes. The function that it gives waits for that, and gives the milliseconds.
 */
export async function stopwatch(page: Page, event: string, selector: string): Promise<() => Promise<number>> {
  const watch = await page.evaluateHandle<{ elapsed: Promise<number> }>(`({ elapsed: new Promise((done, fail) => addEventListener(${JSON.stringify(event)}, () => {
    const text = () => document.querySelector(${JSON.stringify(selector)})?.textContent;
    const [start, before] = [performance.now(), text()];
    const look = () => {
      if (text() !== undefined && text() !== before) setTimeout(() => done(performance.now() - start));
      else if (performance.now() - start > ${PATIENCE}) fail(new Error("nothing changed"));
      else requestAnimationFrame(look);
    };
    look();
  }, { capture: true, once: true })) })`);
  return () => watch.evaluate(({ elapsed }) => elapsed);
}

export async function timed(page: Page, event: string, selector: string, act: () => Promise<unknown>): Promise<number> {
  const stopped = await stopwatch(page, event, selector);
  await act();
  return stopped();
}

/** From choosing files to their draft. */
export function analyse(page: Page, ...files: string[]): Promise<number> {
  const choose = (): Promise<void> => page.locator(".shell input[type=file]").first().setInputFiles(files);
  return timed(page, "change", `${DONE}[data-source="${files.map((file) => basename(file)).join(", ")}"]`, choose);
}

/** Milliseconds by this process's clock. */
export async function elapsed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function repeat(runs: number, measure: (run: number) => Promise<number>): Promise<number[]> {
  const values: number[] = [];
  for (let run = 0; run < runs; run++) values.push(await measure(run));
  return values;
}

export function median(values: number[]): number {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** The median, with the range if there are several. */
export function cell(values: number[], unit = "", places = 0): string {
  const show = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: places, minimumFractionDigits: places });
  if (values.length === 0) return "";
  const range = values.length > 1 ? ` (${show(Math.min(...values))}–${show(Math.max(...values))})` : "";
  return `${show(median(values))}${unit}${range}`;
}

export function row(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}
