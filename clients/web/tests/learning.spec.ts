import { expectAccessible } from "./support/accessibility";
import { expect, forgiveOutage, SMALL_PHONE, test } from "./support/fixtures";
import { button, nextTurn } from "./support/playing";
import { HARD_SCENES, stage } from "./support/scenes";

test("the rules open on how to play, then at the game's section, under the turn and its clock", async ({
  server,
  visit,
}) => {
  const scene = { game: "ajnc", players: 2, options: { chips: 40 }, clock: { moveTime: "300s" }, moves: 2 };
  const { address, token } = await stage(server, scene);
  const page = await visit(address, { token, viewport: SMALL_PHONE });
  await nextTurn(page);
  await button(page, "Rules").click();
  const panel = page.getByRole("region", { name: "Rules" });
  await expect(panel.locator("header")).toContainText("Your turn");
  await expect(panel.getByRole("timer")).toBeVisible();
  await expect(panel.locator(".terms")).toContainText(/5 minutes a move.*40/);
  await expect(panel.locator(".prose")).toContainText("14");
  await expectAccessible(page);
  await button(page, "Full rules").click();
  await expect(panel.getByRole("heading", { name: "Ajnc" })).toBeInViewport();
  await button(page, "Close").click();
  await expect(panel).toBeHidden();
});

test("moves explain themselves, and one that stakes much asks first", async ({ server, visit }) => {
  const { address, token, tableId } = await stage(server, HARD_SCENES["titles-to-choose"]);
  const page = await visit(address, { token });
  const turn = await nextTurn(page);
  await button(page, "Title…").click();
  await expect(page.locator(".menu small").first()).toContainText(/\d/);
  await button(page, "What the moves mean").click();
  await expectAccessible(page);
  for (let times = 0; times < 2; times++) {
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /^Rule / })
      .first()
      .press("Enter");
    await expect(page.locator(".cited")).toBeInViewport();
    await page.locator(".rulebook").evaluate((box) => box.scrollTo(0, 0));
    await expect(page.locator(".cited")).not.toBeInViewport();
    if (!times) await button(page, "What the moves mean").press("Enter");
  }
  expect((await server.view(tableId)).turn).toBe(turn);

  const rose = await stage(server, { game: "rose", players: 4 });
  const other = await visit(rose.address, { token: rose.token });
  await button(other, /^Open/).press("Enter");
  await expect(other.getByRole("dialog")).toContainText("30");
  await button(other, "Back").press("Enter");
  expect((await server.view(rose.tableId)).turn).toBe(1);
  await button(other, /^Open/).press("Enter");
  await other.getByRole("dialog").getByRole("button", { name: /^Open/ }).press("Enter");
  await expect.poll(async () => (await server.view(rose.tableId)).turn).toBe(2);
});

test("a hint keeps the focus, and a card tapped while offline says so and is played later", async ({
  server,
  visit,
  faults,
}) => {
  const { address, token, tableId } = await stage(server, { game: "scarto", players: 3, moves: 7 });
  const page = await visit(address, { token });
  const turn = await nextTurn(page);
  await button(page, "Hint").press("Enter");
  await expect(page.locator(".hint")).toContainText("The bot suggests");
  await expect(button(page, "Hint")).toBeFocused();
  await server.kill();
  await page.locator(".playable").first().press("Enter");
  await expect(page.locator(".advice")).toContainText("Your move will be sent as soon as you are back");
  await expect(page.locator('.hand [aria-pressed="true"]')).toHaveCount(1);
  await server.start();
  await expect.poll(async () => (await server.view(tableId)).turn).toBe(turn + 1);
  await expect(page.locator(".advice")).toBeEmpty();
  forgiveOutage(faults);
});

test("the pace that is set at the table holds its bots back", async ({ server, browser }) => {
  const page = await browser.newPage();
  await page.clock.install();
  await page.goto(`${server.url}#/game/karnoeffel`);
  await button(page, "Play against bots").click();
  await nextTurn(page);
  await expect(page.getByLabel("The log")).not.toContainText(/seat \d/i);
  await page.locator(".who").click();
  await page.getByLabel("Pace").selectOption("relaxed");
  await button(page, "Done").click();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);
  await page.locator(".playable").first().press("Enter");
  const cards = page.locator(".trick .card");
  await expect(async () => {
    await page.clock.runFor(1);
    await expect(cards).toHaveCount(1, { timeout: 100 });
  }).toPass();
  await page.clock.runFor(800); // which is enough at the normal pace
  await expect(cards).toHaveCount(1);
  await expect(async () => {
    await page.clock.runFor(100);
    await expect(cards).toHaveCount(2, { timeout: 100 });
  }).toPass();
  await page.close();
});
