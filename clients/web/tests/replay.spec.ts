import { readFileSync } from "node:fs";
import { expectAccessible } from "./support/accessibility";
import { expect, PHONE, test } from "./support/fixtures";
import { button, nextTurn, play } from "./support/playing";
import { examplePath } from "./support/scenes";

test("an uploaded record is stepped through, and a link leads to its position", async ({ visit }) => {
  const page = await visit("#/replay");
  const upload = page.getByLabel("Record file");
  await upload.setInputFiles({ name: "cat.png", mimeType: "image/png", buffer: Buffer.from("\x89PNG") });
  await expect(page.locator(".refusal")).toContainText(/cat.png is no record.*not JSON/);

  await upload.setInputFiles(examplePath("rose--four-round-trick"));
  await expect(page.locator(".stage [data-code]")).toHaveCount(32);
  await button(page, "Next move").click();
  await page.getByLabel("As", { exact: true }).selectOption("2");
  await page.getByLabel("As", { exact: true }).press("ArrowLeft");
  await expect(page.getByText("Move 0 of 16.")).toBeVisible();
  await page.getByLabel("All cards open").uncheck();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByText("Move 2 of 16.")).toBeVisible();
  await expect(page.locator(".stage [data-code]")).toHaveCount(8 + 2);
  await button(page, "Record").click();
  await expect(page.getByText("The record has no commitment")).toBeVisible();
  await expectAccessible(page);

  const friend = await visit(await page.getByLabel("Link to this position").inputValue(), {
    viewport: PHONE,
  });
  await expect(friend.getByText("Move 2 of 16.")).toBeVisible();
  await expect(friend.locator(".hand [data-code=AD]")).toBeVisible();
  await expect(friend.locator(".stage [data-code]")).toHaveCount(8 + 2);
});

test("a finished match is replayed across its pages, and a deal's score and the next opening each have a link", async ({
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
  await expect(page.getByText("Move 78 of 156.")).toBeVisible();
  const score = page.getByRole("heading", { name: "Deal 1 is over" });
  for (const shown of [0, 1]) {
    await page.reload();
    await expect(page.getByText("Move 78 of 156.")).toBeVisible();
    await expect(score).toHaveCount(shown);
    await expect(page.locator(".trick .card")).toHaveCount(3 * shown);
    await button(page, "Previous move").click();
    await expect(page).toHaveURL(shown ? /move=77/ : /at=score/);
  }
  await page.goto(`${server.url}#/replay/${table.id}?move=999&seat=7`);
  await expect(page.getByText("Move 156 of 156.")).toBeVisible();
  await expect(page.getByText("Partly checked")).toBeVisible();
});

test("a private match's link opens for a friend, and a changed record is found out", async ({
  server,
  visit,
}) => {
  const token = await server.guest("Ann");
  const seats = [{}, { bot: "random" }, { bot: "random" }];
  const request = { game: "libera", seats, visibility: "VISIBILITY_PRIVATE", botPace: "0s" };
  const { table } = await server.call<{ table: { id: string; commitment: string } }>(
    "TableService/CreateTable",
    request,
    token,
  );
  const ann = await visit(`#/table/${table.id}`, { token });
  await ann.getByRole("button", { name: /^Sit/ }).click();
  await play(ann, 3);
  await nextTurn(ann);
  await server.call("TableService/Resign", { tableId: table.id }, token);
  await ann.goto(`${server.url}#/replay/${table.id}?move=2`);
  await expect(ann.getByText("Shuffle verified")).toBeVisible();
  await button(ann, "Record").click();
  await expect(ann.getByText(table.commitment)).toBeVisible();
  const friend = await visit(await ann.getByLabel("Link to this position").inputValue());
  await expect(friend.getByText(/^Move 2 of/)).toBeVisible();

  const [saved] = await Promise.all([ann.waitForEvent("download"), button(ann, "Save the record").click()]);
  expect(saved.suggestedFilename()).toMatch(new RegExp(`^libera-\\d{4}-\\d\\d-\\d\\d-${table.id}.json$`));
  const record = JSON.parse(readFileSync(await saved.path(), "utf8")) as { moves: string[] };
  // Another legal move, at the last turn that had a choice. The match is resigned, so its result stays.
  const { positions } = await server.call<{ positions: { view: { choices?: { text: string }[] } }[] }>(
    "ReplayService/ListPositions",
    { source: { record }, allOpen: true },
  );
  const at = positions.slice(0, -1).findLastIndex(({ view }) => view.choices!.length > 1);
  const other = positions[at]!.view.choices!.find(({ text }) => text !== record.moves[at])!.text;
  const changed = { ...record, moves: [...record.moves.slice(0, at), other] };
  for (const [page, file, badge, reason] of [
    [ann, record, "Shuffle verified", "The moves are those in the server’s record"],
    [ann, changed, "Check failed", `Move ${at + 1} differs`],
    [ann, { ...record, commitment: "0".repeat(64) }, "Check failed", `noted, which is ${table.commitment}`],
    [friend, changed, "Partly checked", "A move may have been changed"],
    [friend, { ...record, scores: [1, 2, 3] }, "Check failed", "does not pass the check"],
  ] as const) {
    await page.goto(`${server.url}#/replay`);
    const buffer = Buffer.from(JSON.stringify(file));
    await page
      .getByLabel("Record file")
      .setInputFiles({ name: "match.json", mimeType: "application/json", buffer });
    await expect(page.getByText(badge, { exact: true })).toBeVisible();
    await button(page, "Record").click();
    await expect(page.getByText(reason)).toBeVisible();
  }
});
