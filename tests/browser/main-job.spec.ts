// A teacher's work from her files to the students' page, on the site and in the one file.
import { readFileSync } from "node:fs";
import { FLIGHT, ONE_FILE, TIDES, choose, chooser, commit, entry, expect, exported, illustratedText, saved, seeAlso, test, textFile } from "./fixtures.ts";

for (const form of ["the site", "the one file"]) {
  test(`${form} reads, keeps and exports a course`, async ({ page, site }) => {
    test.setTimeout(240_000);
    if (form === "the one file") await site.stop();
    await page.goto(form === "the site" ? site.url : ONE_FILE);
    const files = [FLIGHT, TIDES].map((path) => textFile(path.split("/").at(-1) ?? "", readFileSync(path)));
    await chooser(page).setInputFiles([...files, illustratedText()]);
    await expect(page.getByTestId("done")).toHaveAttribute("data-stage", "read", { timeout: 120_000 });
    await choose(page, "迎角");
    await expect(seeAlso(page)).toContainText("翼弦");
    await commit(page.getByLabel("English", { exact: true }), "incidence");
    await saved(page);
    await page.reload();
    await expect(entry(page, "迎角")).toContainText("incidence");

    const text = async (format: string): Promise<string> => (await exported(page, format)).toString();
    expect(await text("CSV")).toMatch(/迎角,incidence.*潮差|潮差.*迎角,incidence/s);
    for (const format of ["Excel", "Word handout"]) expect(await text(format)).toMatch(/^PK/);
    expect(await text("Reading edition")).toContain('<img alt="窑炉"');
    await page.getByRole("link", { name: "Paper" }).click();
    await page.getByRole("button", { name: "Set the paper" }).click();
    await expect(page.locator(".view li.card").first()).toBeVisible();
    await page.getByRole("link", { name: "Read", exact: true }).click();
    const frame = page.frameLocator(".edition iframe");
    await frame.locator(".text .term", { hasText: "迎角" }).first().click();
    await expect(frame.getByTestId("meaning")).toContainText("incidence");
    await expect(page.locator(".notice.error")).toHaveCount(0);
  });
}
