import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { Site } from "./server.ts";

export { expect };
export const FLIGHT = "www/examples/flight.txt";
export const NETWORKS = "www/examples/networks.txt";
export const CELLS = "www/examples/cells.txt";
export const TIDES = "tests/fixtures/tides-gbk.pdf";
/** `cargo test` leaves this behind. `cargo run` would compile it again, for longer than a test may take. */
export const SHUYU = `${process.env.CARGO_TARGET_DIR ?? "target"}/debug/shuyu`;
export const ONE_FILE = pathToFileURL("dist/shuyu.html").href;

/** Every test also checks that the page threw nothing and asked no other origin for anything. */
export const test = base.extend<{ site: Site }>({
  site: async ({ context }, use) => {
    const [site, faults] = [new Site(), [] as string[]];
    await site.start();
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      const url = new URL(request.url());
      if (url.protocol.startsWith("http") && (url.port !== new URL(site.url).port || request.method() !== "GET")) {
        faults.push(request.url());
      }
    });
    await use(site);
    await site.stop();
    expect(faults).toEqual([]);
  },
});

export function isShard(file: string): boolean {
  return /^index\/.*\.bin$/.test(file);
}

export function textFile(name: string, text: string | Buffer): { name: string; mimeType: string; buffer: Buffer } {
  return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
}

/** A chapter in Markdown, with a picture inside it. */
export function illustratedText(): ReturnType<typeof textFile> {
  const picture = readFileSync("tests/fixtures/kiln-screenshot.png").toString("base64");
  return textFile("kiln.md", `${readFileSync("tests/fixtures/kiln-notes.md", "utf8")}\n\n![窑炉](data:image/png;base64,${picture})\n`);
}

export function chooser(page: Page): Locator {
  return page.locator(".shell input[type=file]").first();
}

/** Chooses a file and waits for the close reading. `chosen` is called in between. */
export async function analyse(page: Page, path: string, chosen?: () => void): Promise<void> {
  await chooser(page).setInputFiles(path);
  chosen?.();
  await expect(page.getByTestId("done")).toHaveAttribute("data-source", path.split("/").at(-1) ?? "");
  await expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read");
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.locator("header").waitFor();
  if (!(await page.getByTestId("text").isVisible())) await page.locator("#open-text").click();
  await page.getByTestId("text").fill(text);
  await page.getByTestId("analyze").click();
}

export function entry(page: Page, term: string): Locator {
  return page.getByTestId("entry").filter({ has: page.locator(".term").getByText(term, { exact: true }) });
}

export async function choose(page: Page, term: string): Promise<void> {
  await entry(page, term).locator(".term").click();
}

/** The terms that the chosen entry says to see also. */
export function seeAlso(page: Page): Locator {
  return page.locator(".detail h3:text-is('See also') + *");
}

export async function commit(box: Locator, text: string): Promise<void> {
  await box.fill(text);
  await box.blur();
}

/** Types a name in a box that links or merges, and submits it. */
export async function pick(box: Locator, name: string): Promise<void> {
  await box.fill(name);
  await box.press("Enter");
}

/** Holds back the files that match until the function that it gives is called. */
export function hold(site: Site, pattern: RegExp): () => void {
  let resolve = (): void => undefined;
  const [read, promise] = [site.read, new Promise<void>((released) => (resolve = released))];
  site.read = (file) => (pattern.test(file) ? promise.then(() => read(file)) : read(file));
  return resolve;
}

/** Refuses the files that match until the function that it gives is called. */
export function refuse(site: Site, pattern: RegExp): () => void {
  const read = site.read;
  site.read = (file) => (pattern.test(file) ? Promise.reject(new Error(file)) : read(file));
  return () => (site.read = read);
}

export async function selectInText(page: Page, words: string): Promise<void> {
  await page.evaluate((wanted) => {
    const piece = [...document.querySelectorAll("#text span")].find((span) => span.textContent?.includes(wanted));
    const [node, start] = [piece?.firstChild as Node, piece?.textContent?.indexOf(wanted) ?? 0];
    getSelection()?.setBaseAndExtent(node, start, node, start + wanted.length);
  }, words);
}

export async function saved(page: Page): Promise<void> {
  await expect(page.locator("#saved")).toHaveText("Saved");
}

export async function download(page: Page, button: Locator): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await file.path());
}

export async function exported(page: Page, format: string): Promise<Buffer> {
  await page.locator("#open-export").click();
  const bytes = await download(page, page.locator(".option").filter({ has: page.getByText(format, { exact: true }) }));
  await page.locator("#open-export").click();
  return bytes;
}
