// The form that takes a text or files while the program is still on its way.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { FLIGHT, entry, expect, hold, test } from "./fixtures.ts";

const PROGRAM = /page_bg\.wasm/;

test("a file that is chosen before any WebAssembly has come is analysed", async ({ page, site }) => {
  const release = hold(site, PROGRAM);
  await page.goto(site.url);
  await page.locator("#landing input").setInputFiles(FLIGHT);
  await expect(page.getByRole("status")).toContainText(/Got it.*flight\.txt/);
  expect(site.sent.reduce((sum, { body }) => sum + gzipSync(body).length, 0)).toBeLessThan(100_000);
  release();
  await expect(page.getByTestId("done")).toHaveAttribute("data-source", "flight.txt");
});

test("so is a text that is pasted then", async ({ page, site }) => {
  const release = hold(site, PROGRAM);
  await page.goto(site.url);
  await page.locator("#landing textarea").fill(readFileSync(FLIGHT, "utf8"));
  await page.getByRole("button", { name: "Analyse" }).click();
  release();
  await expect(entry(page, "升力")).toBeVisible();
});

test("and a file that is dropped then", async ({ page, site }) => {
  const release = hold(site, PROGRAM);
  await page.goto(site.url);
  const dataTransfer = await page.evaluateHandle((text) => {
    const dragged = new DataTransfer();
    dragged.items.add(new File([text], "dropped.txt"));
    return dragged;
  }, readFileSync(FLIGHT, "utf8"));
  await page.locator("#landing").dispatchEvent("drop", { dataTransfer });
  release();
  await expect(page.getByTestId("done")).toHaveAttribute("data-source", "dropped.txt");
});

test("she types on where she was when the program takes over, and a reload keeps it", async ({ page, site }) => {
  const release = hold(site, PROGRAM);
  await page.goto(site.url);
  await page.locator("#landing textarea").fill("釉是层。");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  release();
  await expect(page.getByTestId("text")).toBeFocused();
  await expect(page.getByTestId("text")).toHaveJSProperty("selectionStart", 2);
  await page.reload();
  await expect(page.getByTestId("text")).toHaveValue("釉是层。");
});

test("the chooser's dialogue may stay open while the program takes over", async ({ page, site }) => {
  const release = hold(site, PROGRAM);
  await page.goto(site.url);
  const [dialogue] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Choose files").click()]);
  release();
  await page.locator("header").waitFor();
  await dialogue.setFiles(FLIGHT);
  await expect(page.getByTestId("done")).toHaveAttribute("data-source", "flight.txt");
});

test("no keystroke is lost while the program takes over", async ({ page, site }) => {
  const [release, letters] = [hold(site, PROGRAM), "abcdefghijklmnopqrstuvwxyz"];
  await page.goto(site.url);
  await page.locator("#landing textarea").focus();
  release();
  let typed = "";
  for (; await page.locator("#landing").count(); typed += letters) await page.keyboard.type(letters, { delay: 5 });
  await expect(page.getByTestId("text")).toHaveValue(typed);
});

test("what she has typed outlasts a reload before the program has come", async ({ page, site }) => {
  const release = hold(site, PROGRAM);
  await page.goto(site.url);
  await page.locator("#landing textarea").fill("釉是层。");
  await page.reload();
  release();
  await expect(page.getByTestId("text")).toHaveValue("釉是层。");
});
