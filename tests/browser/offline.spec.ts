import type { Page } from "@playwright/test";
import { FLIGHT, NETWORKS, TIDES, analyse, choose, chooser, entry, expect, exported, isShard, refuse, saved, seeAlso, test } from "./fixtures.ts";

async function installed(page: Page): Promise<void> {
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

test("after one visit it reloads and analyses with the server stopped, and says what is missing", async ({ page, site }) => {
  await page.goto(site.url);
  await installed(page);
  await site.stop();
  await page.reload();
  await chooser(page).setInputFiles(FLIGHT);
  await expect(entry(page, "迎角")).toContainText("夹角");
  await choose(page, "迎角");
  await expect(page.getByRole("alert")).toContainText("Wikipedia index cannot be reached");
  expect((await exported(page, "CSV")).toString()).toContain("迎角");
  await chooser(page).setInputFiles(TIDES);
  await expect(page.getByRole("alert").first()).toContainText("PDF reader could not be loaded");
  await page.locator("#open-offline").click();
  await expect(page.locator(".panel .facts")).toContainText(/engine.*stored.*PDF reader.*missing.*index.*missing/);
});

test("one button stores everything, and resumes where it was cut off", async ({ page, site }) => {
  await page.goto(site.url);
  await installed(page);
  const [read, shards] = [site.read, (): string[] => site.sent.map(({ file }) => file).filter((file) => isShard(file))];
  site.read = (file) => (shards().length < 300 ? read(file) : Promise.reject(new Error("cut off")));
  await page.locator("#open-offline").click();
  await page.getByRole("button", { name: /Store everything \(\d+\.\d MB\)/ }).click();
  await expect(page.getByRole("alert")).toContainText("cut off");
  site.read = read;
  await page.getByRole("button", { name: /Store everything/ }).click();
  await expect(page.getByText("Everything is stored")).toBeVisible({ timeout: 90_000 });
  expect(shards().length - new Set(shards()).size).toBeLessThan(20);
  await site.stop();
  await page.reload();
  await analyse(page, TIDES);
  await choose(page, "潮汐");
  await expect(seeAlso(page)).toContainText("潮差");
  expect((await exported(page, "Excel")).length).toBeGreaterThan(1000);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("with no service worker it does not say that everything is stored", async ({ page, site }) => {
  const mend = refuse(site, /service-worker/);
  await page.goto(site.url);
  await page.locator("#open-offline").click();
  await page.getByRole("button", { name: /Store everything/ }).click();
  await expect(page.getByRole("alert")).toContainText("will not open offline", { timeout: 90_000 });
  await expect(page.getByText("Everything is stored")).toHaveCount(0);
  mend();
  await page.getByRole("button", { name: "Retry" }).click();
  await expect(page.getByText("Everything is stored")).toBeVisible();
  await site.stop();
  await page.reload();
  await analyse(page, FLIGHT);
});

test("a redeploy is picked up whole, keeps the user's work, and then works offline", async ({ page, site }) => {
  await page.goto(site.url);
  await analyse(page, TIDES);
  await entry(page, "潮差").getByRole("button", { name: "Accept" }).click();
  await saved(page);
  await installed(page);
  const [read, program] = [site.read, page.locator("meta[name=shuyu-program]")];
  const old = (await program.getAttribute("content")) ?? "";
  site.read = async (file) => {
    if (file.startsWith(old)) throw new Error("the old version is gone");
    const body = await read(file.replace("app-next/", old));
    return ["index.html", "service-worker.js"].includes(file) ? Buffer.from(body.toString().replaceAll(old, "app-next/")) : body;
  };
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.reload();
  await expect(program).toHaveAttribute("content", "app-next/");
  await expect(page.getByTestId("done")).toContainText("1 accepted");
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  const settled = async (): Promise<boolean> => {
    const registration = await navigator.serviceWorker.ready;
    return !registration.installing && !registration.waiting && (await caches.keys()).some((name) => name.endsWith("app-next/"));
  };
  await expect.poll(() => page.evaluate(settled)).toBe(true);
  await site.stop();
  await page.reload();
  await expect(program).toHaveAttribute("content", "app-next/");
  await expect(page.getByTestId("done")).toContainText("1 accepted");
  expect(asked.filter((url) => url.includes(old))).toEqual([]);
});

test("it works on plain http, where no service worker is allowed", async ({ page, site }) => {
  await page.goto(site.url.replace("127.0.0.1", "classroom.test"));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await analyse(page, NETWORKS);
  await choose(page, "传输控制协议");
  await expect(seeAlso(page).getByRole("button").first()).toBeVisible();
  await page.locator("#open-offline").click();
  await expect(page.locator(".panel")).toContainText("only over https");
});

test("the policy refuses another origin, and the app can be installed", async ({ page, site }) => {
  await page.goto(site.url);
  const refused = await page.evaluate((other) => {
    fetch(other).catch(() => undefined);
    return new Promise((seen) => document.addEventListener("securitypolicyviolation", (event) => seen(event.effectiveDirective)));
  }, site.url.replace("127.0.0.1", "classroom.test"));
  expect(refused).toBe("connect-src");
  await installed(page);
  const { installabilityErrors } = await (await page.context().newCDPSession(page)).send("Page.getInstallabilityErrors");
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito")).toEqual([]);
});
