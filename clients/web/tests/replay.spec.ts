import { readFileSync } from "node:fs";
import { expectAccessible } from "./support/accessibility";
import { expect, PHONE, test } from "./support/fixtures";
import { button } from "./support/playing";
import { examplePath } from "./support/scenes";

test("an uploaded record is stepped through, and a link leads to its position", async ({ visit }) => {
  const page = await visit("#/replay");
  const upload = page.getByLabel("Record file");
  await upload.setInputFiles({ name: "cat.png", mimeType: "image/png", buffer: Buffer.from("\x89PNG") });
  await expect(page.locator(".refusal")).toContainText(/cat.png is no record.*not JSON/);

  await upload.setInputFiles(examplePath("rose--four-round-trick"));
  await expect(page.locator(".stage [data-code]")).toHaveCount(32);
  await button(page, "Next move").click();
  await page.keyboard.press("ArrowRight");
  await expect(page.getByText("Move 2 of 16.")).toBeVisible();
  await page.getByLabel("As", { exact: true }).selectOption("2");
  await page.getByLabel("All cards open").uncheck();
  await expect(page.locator(".stage [data-code]")).toHaveCount(8 + 2);
  await button(page, "Record").click();
  await expect(page.getByText('The record is not verified: it has no "commitment"')).toBeVisible();
  await expectAccessible(page);

  const friend = await visit(await page.getByLabel("Link to this position").inputValue(), {
    viewport: PHONE,
  });
  await expect(friend.getByText("Move 2 of 16.")).toBeVisible();
  await expect(friend.locator(".hand [data-code=AD]")).toBeVisible();
  await expect(friend.locator(".stage [data-code]")).toHaveCount(8 + 2);
});

test("a finished match is replayed across its pages, and its saved record verifies", async ({
  server,
  visit,
}) => {
  const request = { game: "scarto", seats: Array(3).fill({ bot: "random" }), options: { max_deals: 2 } };
  const { table } = await server.call<{ table: { id: string } }>("TableService/CreateTable", request);
  await expect.poll(async () => (await server.view(table.id)).standing.deals).toBe(2);
  const page = await visit(`#/replay/${table.id}?move=100&seat=1`);
  await expect(page.getByText("Move 100 of 156.")).toBeVisible();
  await button(page, "Next move").click();
  await expect(page.getByLabel("The log").locator(".acted")).toHaveCount(101);
  await button(page, "Previous deal").click();
  await expect(page.getByRole("heading", { name: "Deal 1 is over" })).toBeVisible();
  await expect(page.locator(".trick .card")).toHaveCount(3);

  await button(page, "Record").click();
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Save the record").click()]);
  const record = JSON.parse(readFileSync(await saved.path(), "utf8")) as { scores: number[] };
  for (const [scores, verdict] of [
    [record.scores, "Shuffle verified"],
    [[1, 2, 3], "Not verified"],
  ] as const) {
    await page.goto(`${server.url}#/replay`);
    const buffer = Buffer.from(JSON.stringify({ ...record, scores }));
    await page
      .getByLabel("Record file")
      .setInputFiles({ name: "match.json", mimeType: "application/json", buffer });
    await expect(page.getByText(verdict, { exact: true })).toBeVisible();
  }
});
