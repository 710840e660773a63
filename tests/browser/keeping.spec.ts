// Nothing is lost, and nothing is claimed falsely.
import { readFileSync } from "node:fs";
import { CELLS, FLIGHT, NETWORKS, TIDES, analyse, choose, chooser, entry, expect, exported, hold, paste, refuse, saved, test, textFile } from "./fixtures.ts";

test("each field says where it came from, and a termbase costs no new reading", async ({ page, site }) => {
  await page.goto(site.url);
  await analyse(page, FLIGHT);
  await entry(page, "翼弦").getByRole("button", { name: "Accept" }).click();
  hold(site, /reader/);
  await page.locator("#open-settings").click();
  await page.getByLabel("Import a termbase").setInputFiles(textFile("mine.csv", "术语,英文,定义\n迎角,incidence,我的定义\n翼弦,chord,\n又细又长,slender,\n"));
  await expect(entry(page, "翼弦")).toContainText("chord");
  await expect(entry(page, "又细又长")).toContainText("×1");
  await expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read");
  await page.keyboard.press("Escape");
  await choose(page, "迎角");
  await expect(page.locator(".origin")).toHaveText([/your termbase/, /your termbase/, /your termbase.*mine.csv/]);
  await expect(page.getByRole("button", { name: "Use the original" })).toHaveCount(0);
  await page.locator(".other-english").getByRole("button", { name: "angle of attack" }).click();
  await page.getByRole("button", { name: "Use this one" }).first().click();
  await expect(page.locator(".origin")).toHaveText([/your termbase/, /the text/, /the text.*flight.txt/]);
});

test("an export of the draft says so", async ({ page, site }) => {
  hold(site, /reader\.onnx/);
  await page.goto(site.url);
  await chooser(page).setInputFiles(FLIGHT);
  await exported(page, "CSV");
  await expect(page.getByRole("alert")).toContainText("That export is of the draft");
});

test("a close reading that came while she was at work is there after a reload, and after a new setting", async ({ page, site }) => {
  const release = hold(site, /reader\.onnx/);
  await page.goto(site.url);
  await chooser(page).setInputFiles(FLIGHT);
  await choose(page, "迎角");
  release();
  await expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read");
  await exported(page, "CSV");
  hold(site, /reader/);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  await page.locator("#open-settings").click();
  await page.getByLabel("Method").nth(2).selectOption({ index: 1 });
  await saved(page);
  await expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read");
});

test("a revision that she is typing outlasts a reload, and makes a second version", async ({ page, site }) => {
  await page.goto(site.url);
  await paste(page, readFileSync(FLIGHT, "utf8"));
  await entry(page, "迎角").getByRole("button", { name: "Accept" }).click();
  await page.locator("#open-text").click();
  await page.getByRole("button", { name: "Revise text" }).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("地效是指靠近地面时阻力减小的现象。");
  await saved(page);
  await page.reload();
  await expect(page.getByTestId("text")).toHaveValue(/地效是指/);
  await page.getByTestId("analyze").click();
  await expect(page.locator("#text")).toContainText("地效是指");
  await expect(page.getByTestId("done")).toContainText("1 accepted");
  await expect(page.getByTestId("text")).toHaveValue("");
  await page.locator("#open-projects").click();
  await expect(page.locator(".projects li")).toHaveText([/Version 2/, /^(?!.*Version)/]);
});

test("a project's files are reordered, replaced and removed", async ({ page, site }) => {
  await page.goto(site.url);
  await chooser(page).setInputFiles([FLIGHT, NETWORKS]);
  await entry(page, "迎角").getByRole("button", { name: "Accept" }).click();
  await page.locator("#open-projects").click();
  const [files, done] = [page.locator(".files li"), page.getByTestId("done")];
  await files.first().getByRole("button", { name: "Move down" }).click();
  await expect(done).toHaveAttribute("data-source", "networks.txt, flight.txt");
  await expect(page.locator(".projects li")).toHaveCount(1);
  await files.first().getByLabel("Replace").setInputFiles(CELLS);
  await expect(done).toHaveAttribute("data-source", "cells.txt, flight.txt");
  await files.first().getByRole("button", { name: "Remove this file" }).click();
  await expect(done).toHaveAttribute("data-source", "flight.txt");
  await expect(done).toContainText("1 accepted");
});

test("a renamed project opens as a project, and many bad files give one alert", async ({ page, site }) => {
  await page.goto(site.url);
  const bad = Array.from({ length: 72 }, (_, at) => textFile(`${at}.exe`, Buffer.alloc(64)));
  await chooser(page).setInputFiles([...bad, textFile("flight.shuyu.txt", readFileSync("tests/fixtures/released/bb863e3/flight.shuyu"))]);
  await expect(entry(page, "弦线")).toContainText("我的定义");
  await expect(page.getByRole("alert")).toHaveText([/72 in all.*binary/]);
});

test("an error that says Retry has the button, and goes when that works", async ({ page, site }) => {
  let mend = refuse(site, /pdf_worker/);
  await page.goto(site.url);
  await chooser(page).setInputFiles(TIDES);
  await expect(page.getByRole("alert")).toContainText("Retry");
  mend();
  await page.getByRole("button", { name: "Retry" }).click();
  await expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read");
  mend = refuse(site, /xlsx_worker/);
  await page.locator("#open-export").click();
  await page.getByRole("button", { name: /^Excel/ }).click();
  await expect(page.getByRole("alert")).toContainText("Retry");
  mend();
  await page.keyboard.press("Escape");
  await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Retry" }).click()]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("in Chinese the page follows the text's script until she chooses one", async ({ page, site }) => {
  await page.goto(site.url);
  await page.getByRole("button", { name: "中文" }).click();
  await analyse(page, CELLS);
  await expect(page.locator("#open-export")).toHaveText("匯出");
  await page.getByRole("button", { name: "简", exact: true }).click();
  await page.reload();
  await expect(page.locator("#open-export")).toHaveText("导出");
});
