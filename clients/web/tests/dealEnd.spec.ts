import type { Page } from "@playwright/test";
import { expect, SMALL_PHONE, test } from "./support/fixtures";
import { button, nextTurn, play } from "./support/playing";
import { example, stage } from "./support/scenes";

function held(page: Page): Promise<(string | undefined)[]> {
  return page.locator(".holding [data-code]").evaluateAll((cards) => cards.map((card) => card.dataset.code));
}

test("a deal's end keeps its dealer, counts the last trick, and gives way to a resignation", async ({
  server,
  visit,
}) => {
  const { address, tokens, tableId, move } = await stage(server, { game: "scarto", players: 3, moves: 75 });
  const page = await visit(address, { token: tokens[0] });
  const dealer = page.locator(".seat:has(.dealer) .name");
  await expect(dealer).toHaveText("Csilla");
  while (!(await server.view(tableId)).standing.deals) await move();
  await expect(page.getByRole("heading", { name: "Deal 1 is over" })).toBeVisible();
  await expect(dealer).toHaveText("Csilla");
  await expect(page.locator(".trick .card")).toHaveCount(3);
  const won = await page.locator(".tag", { hasText: /cards? won/ }).allTextContents();
  expect(won.reduce((sum, tag) => sum + parseInt(tag), 0)).toBe(75);
  await button(page, "Score").click();
  await expect(page.getByRole("table", { name: "Running totals after each deal" })).toBeVisible();

  await button(page, "Resign").click();
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).press("Enter");
  await expect(page.getByRole("heading", { name: /Ann resign/ })).toBeVisible();
});

test("after a winning swap the new cards are the hand", async ({ server, visit }) => {
  const { address, token } = await stage(server, example("ajnc--swap-breaks-the-bank", 2));
  const page = await visit(address, { token, viewport: SMALL_PHONE });
  await expect(page.locator(".holding").getByRole("img", { name: "Sum: 14" })).toBeVisible();
  await expect(page.locator(".seat.own .stakes")).toHaveText("6Stake");
  await expect(page.locator(".shared .stakes")).toHaveText("6Bank");
  await button(page, "Swap").click();
  await expect(page.locator(".outcome")).toBeVisible();
  expect(await held(page)).toEqual(["AH", "AS"]);
  await expect(page.locator(".holding").getByRole("img", { name: "Sum: 21" })).toBeVisible();
});

test("a face-down bust that ends a deal stays in its owner's sight alone", async ({ server, visit }) => {
  const scene = { game: "ajnc", players: 2, packs: ["AS 10H 8C 9H 7C"], moves: ["bank 4", "bet 2"] };
  const { address, tokens } = await stage(server, scene);
  const [punter, banker] = [
    await visit(address, { token: tokens[0] }),
    await visit(address, { token: tokens[1] }),
  ];
  await expect(banker.locator(".turn")).toBeVisible();
  await expect(punter.locator(".prompt")).not.toContainText("swap");
  await button(punter, "Hit").click();
  for (const page of [punter, banker]) await expect(page.locator(".outcome")).toContainText("over 21");
  expect((await held(punter)).sort()).toEqual(["10H", "7C", "9H"]);
  await expect(punter.locator(".hand-sum.bust")).toHaveText("26");
  await expect(banker.locator(".others :is([data-code], .hand-sum)")).toHaveCount(0);
});

test("collecting the bank is given as the reason for no points", async ({ server, visit }) => {
  const { address, token } = await stage(server, example("ajnc--collect", 6));
  const page = await visit(address, { token });
  await nextTurn(page);
  await button(page, /^Collect/).click();
  await expect(page.locator(".outcome")).toContainText("collects the bank");
});

test("a double tap makes one move", async ({ server, visit }) => {
  const scene = { game: "ajnc", players: 2, packs: ["AS JH 8C JD JC JS QH QD"], moves: ["bank 4", "bet 2"] };
  const { address, token, tableId } = await stage(server, scene);
  const page = await visit(address, { token, viewport: SMALL_PHONE });
  const turn = await nextTurn(page);
  const { x, y } = (await button(page, "Hit").boundingBox())!;
  // Both taps bear one time, so that they are a double tap however slow this machine is.
  const device = await page.context().newCDPSession(page);
  const tap = { x: x + 12, y: y + 12, button: "left", clickCount: 1, timestamp: Date.now() / 1000 } as const;
  for (let taps = 0; taps < 2; taps++) {
    await device.send("Input.dispatchMouseEvent", { ...tap, type: "mousePressed" });
    await device.send("Input.dispatchMouseEvent", { ...tap, type: "mouseReleased" });
    await nextTurn(page, turn);
  }
  await expect(page.locator(".hand button")).toHaveCount(3);
  expect((await server.view(tableId)).turn).toBe(turn + 1);
  await device.detach();
  expect(await play(page, 1)).toBe(1);
  await expect.poll(async () => (await server.view(tableId)).turn).toBe(turn + 2);
});
