import { expectAccessible } from "./support/accessibility";
import { expect, PHONE, test } from "./support/fixtures";

test("a profile has statistics, a plot of the rating and past matches", async ({ server, visit }) => {
  const [ann, bea] = await Promise.all([server.guest("Ann"), server.guest("<i>Bea</i>")]);
  for (const [game, rated, loser] of [
    ["ajnc", false, ann],
    ...[bea, bea, ann, bea].map((token) => ["munta", true, token] as const),
  ] as const) {
    const request = { game, rated, seats: [{}, {}] };
    const { table } = await server.call<{ table: { id: string } }>("TableService/CreateTable", request);
    for (const token of [ann, bea]) await server.call("TableService/JoinTable", { tableId: table.id }, token);
    await server.call("TableService/Resign", { tableId: table.id }, loser);
  }
  await expect
    .poll(() => server.call("RatingService/GetStatistics", {}, ann))
    .toMatchObject({ statistics: [{ matches: 4, rating: { matches: 4 } }, { matches: 1 }] });

  const page = await visit("", { token: ann, viewport: PHONE });
  await page.getByRole("link", { name: "Your profile" }).click();
  await expect(page.getByRole("row", { name: /^Munta 3 of 4 100 2 \d+ Place \d+$/ })).toBeVisible();
  await expect(page.getByRole("img", { name: /^The rating has gone from 1000 to \d+/ })).toBeVisible();
  await expect(page.locator(".plot circle")).toHaveCount(5);
  const matches = page.getByRole("region", { name: "Your matches" }).locator(".badge");
  await expect(matches).toHaveText(["Won", "Lost", "Won"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  if (process.env.LONG_TESTS) await expectAccessible(page);
  await page.getByLabel("Game", { exact: true }).selectOption("ajnc");
  await expect(matches).toHaveText(["Lost"]);

  await page.getByRole("link", { name: "Munta", exact: true }).click();
  await page.getByLabel("Period").selectOption("This month");
  await expect(page.getByRole("row", { name: /Ann \+\d+ 3 of 4$/ })).toBeVisible();
  await page.getByRole("link", { name: "<i>Bea</i>" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<i>Bea</i>");
  await expect(page.getByRole("region", { name: "Your matches against this player" })).toContainText("Won");
});
