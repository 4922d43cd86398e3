import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessibility";
import { expect, PHONE, test } from "./support/fixtures";
import { button, clickMove, nextTurn, tap } from "./support/playing";
import { example, HARD_SCENES, stage } from "./support/scenes";

function codes(page: Page, within: string): Promise<(string | undefined)[]> {
  return page.locator(`${within} [data-code]`).evaluateAll((cards) => cards.map((card) => card.dataset.code));
}

test("a card that may not be played gives its rule, and the rule opens the rulebook", async ({
  server,
  visit,
}) => {
  const { address, token, tableId } = await stage(server, example("rose--four-round-trick", 5));
  const page = await visit(address, { token, viewport: PHONE });
  await nextTurn(page);
  expect(await codes(page, ".playable")).toEqual(["QS"]);
  await tap(page, "9 of diamonds");
  await button(page, "Play 9 of diamonds").click();
  await expect(page.locator(".refusal")).toContainText("9 does not beat 10; that takes");
  await expectAccessible(page);
  await button(page, "Rule R2").click();
  await expect(page.locator(".cited")).toContainText("R2 The card led is the first top card");
  await expect(page.locator(".cited")).toBeInViewport();
  await button(page, "Rules").click();
  expect((await server.view(tableId)).turn).toBe(6);
  await button(page, "Discard 9 of diamonds").click();
  await expect(page.getByRole("img", { name: "9 of diamonds, discarded" })).toBeVisible();
});

test("a hand is sorted anew when a title changes the ranks, and wears the chosen face", async ({
  server,
  visit,
}) => {
  const { address, token } = await stage(server, HARD_SCENES["titles-to-choose"]);
  const page = await visit(address, { token });
  await nextTurn(page);
  expect(await codes(page, ".hand")).toEqual(["9H", "AS", "KS", "QS", "8S", "7S", "9D", "9C"]);
  await button(page, "Title…").click();
  await button(page, "four × 7, short").press("Enter");
  await button(page, "Title four × 7, short").press("Enter");
  await expect.poll(() => codes(page, ".hand")).toEqual(["9H", "8S", "7S", "AS", "KS", "QS", "9D", "9C"]);
  await button(page, "Ann: settings").click();
  await page.getByLabel("Cards", { exact: true }).selectOption("damjanicus");
  await button(page, "Done").click();
  await expect(button(page, "small 3 of Rose, playable")).toBeVisible();
});

test("a bid is set within its bounds, and a hint names a move", async ({ server, visit }) => {
  const scene = { game: "two-headed-lion", players: 2, moves: ["bid 40"], clock: { moveTime: "300s" } };
  const { address, token } = await stage(server, scene);
  const page = await visit(address, { token, viewport: PHONE });
  await expect(page.locator(".seat.own").getByRole("timer")).toHaveText(/^[45]:\d\d$/);
  await button(page, "Hint").click();
  await expect(page.locator(".hint")).toHaveText(/suggests: (Pass|Bid \d+)/);
  await button(page, "One less").click();
  await expect(button(page, "Bid 41")).toBeVisible();
  await page.getByLabel("Amount, from 41 to 100").fill("61");
  await button(page, "One more").click();
  await button(page, "Bid 62").click();
  await expect(page.getByLabel("This deal")).toContainText("The highest bid is 62, by Bartholomew");
});

test("the keyboard alone plays, and keeps its place from turn to turn", async ({ server, visit }) => {
  const { address, token } = await stage(server, HARD_SCENES["28-cards"]);
  const page = await visit(address, { token });
  await nextTurn(page);
  const focused = page.locator(".hand button:focus");
  for (let presses = 0; presses < 10 && !(await focused.count()); presses++) await page.keyboard.press("Tab");
  const first = await focused.getAttribute("aria-label");
  await page.keyboard.press("ArrowRight");
  await expect(focused).not.toHaveAttribute("aria-label", first!);
  await page.keyboard.press("ArrowLeft");
  for (const left of [27, 26, 25]) {
    await expect(focused).toHaveClass(/playable/);
    await page.keyboard.press("Enter");
    await expect(page.locator(".hand button")).toHaveCount(left);
  }
});

for (const reducedMotion of ["no-preference", "reduce"] as const) {
  test(`a finished trick stays before it is gathered; motion: ${reducedMotion}`, async ({
    server,
    visit,
  }) => {
    const { address, token } = await stage(server, HARD_SCENES["four-rounds"]);
    const page = await visit(address, { token, pace: "normal", reducedMotion, viewport: PHONE });
    await nextTurn(page);
    const seen = await page.evaluateHandle(() => {
      const seen = { tricks: [] as number[], flights: 0 };
      new MutationObserver(() => {
        seen.tricks.push(document.querySelectorAll(".trick .card").length);
        seen.flights += document.getAnimations().filter((each) => !(each instanceof CSSTransition)).length;
      }).observe(document.body, { childList: true, subtree: true });
      return seen;
    });
    await tap(page, "7 of diamonds");
    await button(page, "Discard 7 of diamonds").click();
    await expect(page.getByRole("group", { name: "Ann, to move" })).toContainText("16 cards won");
    const { tricks, flights } = await seen.jsonValue();
    expect([...new Set(tricks)]).toEqual([15, 16, 0]);
    expect(flights > 0).toBe(reducedMotion === "no-preference");
    await button(page, "Last trick").click();
    await expect(page.locator(".trick .card")).toHaveCount(16);
  });
}

test("the end of a deal shows its last cards and its account, until the player goes on", async ({
  server,
  visit,
}) => {
  const { address, token } = await stage(server, example("blackjack--split-double-and-short", 5));
  const page = await visit(address, { token });
  await nextTurn(page);
  await button(page, "Hit").click();
  const score = page.getByRole("region", { name: "The score" });
  await expect(score).toContainText("Deal 1 is over");
  await expect(score).toContainText("Bartholomew+4");
  expect(await codes(page, ".holding")).toContain("6H");
  await button(page, "Score").click();
  await expect(page.getByRole("row", { name: "1 8 24" })).toBeVisible();
  await expectAccessible(page);
  await button(page, "Next deal").click();
  await expect(page.getByRole("group", { name: "Bet" }).getByRole("button")).toHaveText([
    "1",
    "2",
    "3",
    "4",
    "5",
  ]);
});

test("one tap on a barred card gives its rule, in a plugin's game too", async ({ server, visit }) => {
  const { address, token } = await stage(server, { game: "hearts", players: 4, moves: 12 });
  const page = await visit(address, { token });
  await nextTurn(page);
  expect(await codes(page, ".playable")).toEqual(["2C"]);
  await page
    .locator(".hand .barred")
    .first()
    .click({ position: { x: 12, y: 20 } });
  await expect(page.locator(".refusal")).toHaveText("The first lead must be 2. H3");
  await expect(page.locator(".hand button")).toHaveCount(13);
});

test("hints and a barred card's rule come on every turn, and go with it", async ({ server, visit }) => {
  const request = { game: "scarto", seats: [{}, { bot: "greedy" }, { bot: "greedy" }], hints: true };
  const { table } = await server.call<{ table: { id: string } }>("TableService/CreateTable", request);
  const token = await server.guest("Ann");
  await server.call("TableService/JoinTable", { tableId: table.id }, token);
  const page = await visit(`#/table/${table.id}`, { token });
  const barred = page.locator(".hand .barred");
  for (let turn = 0, played = 0, refused = 0; played < 4 || refused < 3; played++) {
    turn = await nextTurn(page, turn);
    await expect(page.locator(".advice")).toBeEmpty();
    const askForHint = async () => {
      await button(page, "Hint").click();
      await expect(page.locator(".hint")).toContainText("The bot suggests: Play");
      await expect(page.locator(".hand .hinted.playable")).toHaveCount(1);
    };
    if (played % 2) await askForHint(); // so that each is sometimes the turn's first answer
    if (await barred.count()) {
      await barred.first().click({ position: { x: 12, y: 20 } });
      await expect(page.locator(".refusal")).toContainText("must");
      refused++;
    }
    if (played % 2 === 0) await askForHint();
    await clickMove(page, turn);
  }
});

test("what is typed while a line of chat is on its way is kept", async ({ server, visit }) => {
  const { address, token } = await stage(server, { game: "karnoeffel", players: 4 });
  const page = await visit(address, { token });
  const field = page.getByLabel("Say something");
  await page.routeWebSocket("**/socket", (near) => {
    const far = near.connectToServer();
    near.onMessage(async (frame) => {
      if (frame.includes("ChatService/Say")) await field.pressSequentially(" again");
      far.send(frame);
    });
  });
  await page.reload();
  await button(page, "Chat").click();
  await field.fill("Hello");
  await button(page, "Send").click();
  await expect(page.locator(".line")).toHaveText("Ann Hello");
  await expect(field).toHaveValue(" again");
  await page.close(); // the route would outlast the test
});

test("ten tabs of one browser each play at their own table @long", async ({ server, browser }) => {
  const context = await browser.newContext({ reducedMotion: "reduce" });
  const token = await server.guest("Ann");
  const kept = { "cardhall.token": token, "cardhall.pace": "instant" };
  await context.addInitScript((items) => {
    for (const [name, value] of items) localStorage.setItem(name, JSON.stringify(value));
  }, Object.entries(kept));
  const tabs = [];
  for (let count = 0; count < 10; count++) {
    const request = { game: "libera", seats: [{}, { bot: "random" }, { bot: "random" }], botPace: "60s" };
    const { table } = await server.call<{ table: { id: string } }>("TableService/CreateTable", request);
    await server.call("TableService/JoinTable", { tableId: table.id }, token);
    const page = await context.newPage();
    await page.goto(`${server.url}#/table/${table.id}`);
    await expect(page.getByText("Your turn")).toBeVisible();
    tabs.push({ page, id: table.id });
  }
  for (const { page, id } of tabs) {
    await page.locator(".move").first().click();
    await expect(page.getByLabel("The log")).toContainText("Ann");
    await expect.poll(async () => (await server.view(id)).turn).toBe(2);
  }
  await context.close();
});
