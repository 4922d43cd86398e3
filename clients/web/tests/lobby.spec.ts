import { expectAccessible } from "./support/accessibility";
import { expect, PHONE, test } from "./support/fixtures";
import { button, nextTurn, setOption, tableIdOf } from "./support/playing";

test("the first page is small, strict and accessible, and two clicks from a game", async ({
  visit,
  faults,
}) => {
  const page = await visit();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await page.reload();
  await expect(
    page.getByText("No table is listed").or(page.getByRole("link", { name: /Watch|Join/ }).first()),
  ).toBeVisible();
  const loaded = await page.evaluate(() =>
    (performance.getEntries() as PerformanceResourceTiming[]).map(({ name, transferSize = 0 }) => ({
      name,
      transferSize,
    })),
  );
  expect(loaded.find(({ name }) => name.endsWith("app.js"))?.transferSize).toBeGreaterThan(10_000);
  const bytes = loaded.reduce((sum, { transferSize }) => sum + transferSize, 0);
  console.log(`The first page, without its calls, takes ${bytes} bytes.`);
  expect(bytes).toBeLessThan(150_000);
  await expectAccessible(page);

  await page.evaluate(() =>
    document.head.append(Object.assign(document.createElement("script"), { text: "alert(1)" })),
  );
  await expect.poll(() => faults.join()).toContain("Content Security Policy");
  faults.length = 0;

  await page.getByRole("link", { name: /^Libera/ }).click();
  await button(page, "Play against bots").click();
  await nextTurn(page);
  await page.getByRole("link", { name: "cardhall" }).click();
  await page
    .getByLabel("Your tables")
    .getByRole("link", { name: /Libera.*Your turn/ })
    .click();
  await button(page, "Resign").click();
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await button(page, "Rematch").click();
  await button(page, "hearts").click();
  await expect(page.getByLabel("This deal")).toContainText("hearts");
});

test("the form is made from the game's options, and a listed table can be watched", async ({
  server,
  visit,
}) => {
  const page = await visit("#/game/scarto", { token: await server.guest("Lister") });
  await setOption(page, "Start scores", "1 2");
  await page.getByLabel("Reversed reds").check();
  await page.getByLabel("Listed in the lobby").check();
  await expect(page.getByLabel("The rules")).toContainText("T1");
  await expectAccessible(page);
  await button(page, "Play against bots").click();
  await expect(page.getByRole("alert")).toContainText("must be 3 whole numbers");
  await page.getByLabel("Start scores").fill(" 7,  −2 ,3 ");
  await button(page, "Play against bots").click();
  await expect(page.getByLabel("This deal")).toContainText("hearts and diamonds run K Q C J A 2", {
    ignoreCase: true,
  });
  expect((await server.view(tableIdOf(page))).scores).toEqual([7, -2, 3]);

  const watcher = await visit("", { viewport: PHONE });
  await watcher
    .getByLabel("Live tables")
    .getByRole("link", { name: /Lister.*Watch/ })
    .click();
  await expect(watcher.getByText("you are watching")).toBeVisible();
});

test("quick match seats two, and their rated match reaches the leaderboard", async ({ server, visit }) => {
  const [winner, loser] = await Promise.all(
    ["Winner", "Loser"].map(async (name) => {
      const page = await visit("#/game/munta", { token: await server.guest(name), viewport: PHONE });
      await page.getByLabel("Rated").check();
      await button(page, "Quick match").click();
      await expect(page.locator(".stage")).toContainText("Winner");
      return page;
    }),
  );
  await button(loser!, "Resign").click();
  await loser!.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await expect
    .poll(() => server.call("RatingService/ListLeaderboard", { game: "munta" }))
    .toHaveProperty("ratings");
  await winner!.goBack();
  await expect(winner!.getByRole("row", { name: /^1 Winner \d+ 1 of 1$/ })).toBeVisible();
});

test("wrong links, and a token that the server does not know, get clear messages", async ({
  server,
  visit,
}) => {
  const page = await visit("", { token: "forgotten" });
  await expect(page.getByRole("alert")).toContainText("you are here as a new guest");
  const request = { game: "ajnc", seats: [{}, {}], visibility: "VISIBILITY_PRIVATE" };
  const { table } = await server.call<{ table: { id: string } }>("TableService/CreateTable", request);
  for (const [address, message] of Object.entries({
    "table/nothing": "There is no such table",
    "replay/nothing": "There is no such table",
    "tournament/nothing": "There is no such tournament",
    "game/chess": "There is no such game",
    "elsewhere/%": "There is no such page",
    [`table/${table.id}?code=wrong`]: "code",
    "replay/file?record=cut": "The record in this link is damaged",
  })) {
    await page.goto(`${server.url}#/${address}`);
    await expect(page.locator(".dead-end")).toContainText(message);
    await page.getByRole("link", { name: "To the lobby" }).click();
  }
});
