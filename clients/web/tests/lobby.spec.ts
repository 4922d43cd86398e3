import { expectAccessible } from "./support/accessibility";
import { expect, forgiveOutage, PHONE, test } from "./support/fixtures";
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
  await setOption(page, "deals", "0");
  await page.getByLabel("Seat 1", { exact: true }).fill("7");
  await page.getByLabel("Seat 2", { exact: true }).fill("-2");
  await page.getByLabel("Red cards in reverse order").check();
  await page.getByLabel("Listed in the lobby").check();
  await page.getByText("Options of the game").click();
  await expectAccessible(page);
  await button(page, "Play against bots").click();
  await expect(page.locator(".refusal")).toContainText(/deals” takes a whole number from 1 to 10,000/i);
  await page.getByLabel("deals").fill("5");
  await button(page, "Play against bots").click();
  await expect(page.getByLabel("This deal")).toContainText("hearts and diamonds run K Q C J A 2", {
    ignoreCase: true,
  });
  expect((await server.view(tableIdOf(page))).scores).toEqual([7, -2, 0]);

  const watcher = await visit("", { viewport: PHONE });
  await watcher
    .getByLabel("Live tables")
    .getByRole("link", { name: /Lister.*Watch/ })
    .click();
  await expect(watcher.getByText("you are watching")).toBeVisible();

  await page.goBack();
  await expect(page.getByLabel("Red cards in reverse order")).toBeChecked();
  await expect(page.getByLabel("Seat 2", { exact: true })).toHaveValue("-2");

  await page.goto(`${server.url}#/game/munta`);
  await page.getByLabel("Players").selectOption("5");
  await page.getByText("Options of the game").click();
  await page.getByRole("combobox", { name: /First/ }).selectOption("Seat 4");
  await page.getByLabel("Seat 5", { exact: true }).fill("9");
  await page.getByLabel("Players").selectOption("2");
  await button(page, "Invite friends").click();
  await expect(page.getByText("Waiting for players")).toBeVisible();
});

test("a player's many tables can be told apart, and leave the games in sight", async ({ server, visit }) => {
  const token = await server.guest("Busy");
  for (let made = 0; made < 35; made++) {
    const seats = Array<object>(2 + (made % 3)).fill({});
    await server.call("TableService/CreateTable", { game: "munta", seats }, token);
  }
  const page = await visit("", { token, viewport: { width: 375, height: 553 } });
  const rows = page.getByLabel("Your tables").getByRole("link");
  await expect(rows).toHaveText([/3 open seats.*\d:\d\d/, /2 open seats/, /4 open seats/]);
  await expect(page.locator(".games a").first()).toBeInViewport();
  await page.getByLabel("Your tables").getByText("Show more").click();
  await expect(rows).toHaveCount(33);
  await page.getByLabel("Your tables").getByText("Show more").click();
  await expect(rows).toHaveCount(35);

  await button(page, /settings$/).click();
  await page.getByLabel("Language").selectOption("Hrvatski");
  await expect(page.locator("html")).toHaveAttribute("lang", "hr");
});

test("a search for a match replaces a stray ticket, and ends when its page is cut off", async ({
  server,
  visit,
  faults,
}) => {
  const token = await server.guest("Seeker");
  const ticket = async (method = "GetTicket") =>
    (
      await server.call<{ ticket: { id: string; status: string } }>(
        `LobbyService/${method}`,
        { game: "rose" },
        token,
      )
    ).ticket;
  const status = async () => (await ticket()).status;
  const stray = await ticket("EnterQuickMatch");
  const page = await visit("#/game/rose", { token });
  await page.getByLabel("Rated").check();
  await button(page, "Quick match").click();
  await expect(page.getByRole("dialog")).toContainText("1 minute a move · Whoever runs out of time loses");
  await expect.poll(ticket).not.toHaveProperty("id", stray.id);
  await page.context().setOffline(true);
  await expect.poll(status).toBe("TICKET_STATUS_EXPIRED");
  await page.context().setOffline(false);
  await button(page, "Search again").click();
  await expect.poll(status).toBe("TICKET_STATUS_WAITING");
  await button(page, "Cancel").click();
  await expect.poll(status).toBe("TICKET_STATUS_CANCELLED");
  forgiveOutage(faults);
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
    [`table/${table.id}?code=wrong`]: "This table is private",
    "replay/file?record=cut": "The record in this link is damaged",
  })) {
    await page.goto(`${server.url}#/${address}`);
    await expect(page.locator(".dead-end")).toContainText(message);
    await page.getByRole("link", { name: "To the lobby" }).click();
  }
});
