import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessibility";
import { expect, PHONE, test } from "./support/fixtures";
import { button, clickMove, nextToMove, nextTurn, play, setOption, tableIdOf } from "./support/playing";
import { stage } from "./support/scenes";

const MARKUP = "<img src=x onerror=alert(1)>";

function hand(page: Page): Promise<string[]> {
  return page.locator(".hand button .index").allTextContents();
}

/** A browser logs each request that a dead server or network fails. Nothing else is forgiven. */
function forgiveOutage(faults: string[]): void {
  faults.splice(
    0,
    Infinity,
    ...faults.filter((fault) => !/^(Failed to load resource: net::|WebSocket connection to)/.test(fault)),
  );
}

test("two play by an invitation link while a third watches, through a restart", async ({
  server,
  visit,
  faults,
}) => {
  const ann = await visit("#/game/two-headed-lion", { token: await server.guest("Ann") });
  await ann.getByLabel("Players").selectOption("2");
  await setOption(ann, "Max deals", "1");
  await button(ann, "Invite friends").click();
  const invitation = await ann.getByLabel("Invitation link").inputValue();
  expect(invitation).toContain("code=");

  const bob = await visit(invitation, { viewport: PHONE });
  await expect(bob.getByText("2 players · max deals: 1")).toBeVisible();
  await expectAccessible(bob);
  await bob.getByLabel("Your name").fill(MARKUP);
  await button(bob, "Sit here").click();
  await nextTurn(ann);
  const watcher = await visit(invitation);
  await expect(watcher.getByText("The table is full, so you are watching.")).toBeVisible();
  await expect(watcher.locator(".seat .name")).toHaveText([MARKUP, "Ann"]);
  await expect(watcher.locator("[data-code]")).toHaveCount(0);

  await button(bob, "Chat").click();
  await bob.getByLabel("Say something").fill("<script>alert(2)</script> <b>hi</b>");
  await button(bob, "Send").click();
  await button(bob, "Chat").click();
  await button(ann, "Chat (new)").click();
  await expect(ann.getByLabel("The chat")).toContainText(`${MARKUP} <script>alert(2)</script> <b>hi</b>`);
  await expect(ann.locator("main :is(img, script)")).toHaveCount(0);

  await button(ann, /^Bid \d+$/).click();
  let asked = await nextToMove([ann, bob], 1);
  while (asked.turn < 10) {
    await clickMove(asked.page, asked.turn);
    asked = await nextToMove([ann, bob], asked.turn);
  }
  await server.kill();
  await clickMove(asked.page, asked.turn); // is sent again until a node takes it
  for (const page of [ann, bob, watcher])
    await expect(page.getByText("Offline. Reconnecting…")).toBeVisible();
  await server.start();
  await Promise.all([play(ann), play(bob)]);
  for (const page of [ann, bob, watcher]) {
    await expect(page.getByRole("heading", { name: /^The match goes to/ })).toBeVisible();
    await expect(page.getByText("Offline. Reconnecting…")).toBeHidden();
  }
  forgiveOutage(faults);
  const { record } = await server.call<{ record: { moves: string[]; entropy: string[] } }>(
    "TableService/GetRecord",
    {
      tableId: tableIdOf(ann),
    },
  );
  await expect(watcher.getByLabel("The log").locator(".acted")).toHaveCount(record.moves.length);
  expect(record.entropy.map((each) => each.length)).toEqual([32, 32]);

  const finished = ann.url();
  await button(ann, "Rematch").click();
  await button(bob, "Accept the rematch").click();
  await expect(ann.getByRole("toolbar")).toBeVisible();
  expect(ann.url()).not.toBe(finished);
  await button(bob, "Resign").click();
  await bob.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await expect(
    ann.getByRole("heading", { name: `${MARKUP} resigns, and the match goes to Ann` }),
  ).toBeVisible();

  await ann.getByRole("link", { name: "Replay" }).click();
  await button(ann, "Record").click();
  await expect(ann.getByText("It is the commitment that this browser saw")).toBeVisible();
  await expect(ann.getByText("Shuffle verified")).toBeVisible();
});

test("a seat survives a reload, and a phone that sleeps without a network", async ({
  server,
  visit,
  faults,
}) => {
  const { address, tokens, move } = await stage(server, { game: "karnoeffel", players: 4 });
  const page = await visit(address, { token: tokens[2], viewport: PHONE });
  await expect(page.locator(".hand button")).toHaveCount(5);
  const held = await hand(page);
  await page.reload();
  await expect.poll(() => hand(page)).toEqual(held);

  const sleep = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await sleep(true);
  await page.context().setOffline(true);
  await expect(page.getByText("Offline. Reconnecting…")).toBeVisible();
  await move();
  await move();
  await page.context().setOffline(false);
  await sleep(false);
  await play(page, 1);
  await expect(page.locator(".trick .card")).toHaveCount(3);
  await expect(page.getByText("Offline. Reconnecting…")).toBeHidden();
  forgiveOutage(faults);
});

test("a bot takes an open seat, and stands in for a player until they come back", async ({
  server,
  visit,
}) => {
  const clock = { moveTime: "0.2s", onTimeout: "ON_TIMEOUT_BOT_TAKES_SEAT" };
  const request = { game: "blackjack", seats: [{}, {}], clock, botPace: "60s" };
  const { table } = await server.call<{ table: { id: string } }>("TableService/CreateTable", request);
  const page = await visit(`#/table/${table.id}`);
  await button(page, "Sit here").first().click();
  await button(page, "Seat a bot").click();
  await expect(page.locator(".seat.own")).toContainText("a bot stands in");
  await button(page, "Take back your seat").click();
  await expect(page.getByLabel("The log")).toContainText(/back|return/);
});
