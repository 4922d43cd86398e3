import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessibility";
import { expect, forgiveOutage, PHONE, test } from "./support/fixtures";
import { button, clickMove, hide, nextToMove, nextTurn, play, setOption, tableIdOf } from "./support/playing";
import { stage } from "./support/scenes";
import type { Server } from "./support/server";

const MARKUP = "<img src=x onerror=alert(1)>";

function hand(page: Page): Promise<string[]> {
  return page.locator(".hand button .index").allTextContents();
}

async function say(page: Page, text: string): Promise<void> {
  await page.getByLabel("Say something").fill(text);
  await page.keyboard.press("Enter");
}

async function confirm(page: Page, name: string): Promise<void> {
  await button(page, name).click();
  await page.getByRole("dialog").getByRole("button", { name }).click();
}

async function openTable(server: Server, request: object, token?: string): Promise<string> {
  return (await server.call<{ table: { id: string } }>("TableService/CreateTable", request, token)).table.id;
}

test("two play by an invitation link while a third watches, through a restart", async ({
  server,
  visit,
  faults,
}) => {
  const ann = await visit("#/game/two-headed-lion", { token: await server.guest("Ann") });
  await ann.getByLabel("Players").selectOption("2");
  await setOption(ann, "deals", "1");
  await button(ann, "Invite friends").click();
  const invitation = await ann.getByLabel("Invitation link").inputValue();
  expect(invitation).toContain("code=");

  const bob = await visit(invitation, { viewport: PHONE });
  await expect(bob.getByText(/^2 players · .*deals: 1$/i)).toBeVisible();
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
  await expect(bob.getByText("Ann offers a rematch.")).toBeVisible();
  await button(ann, "Close the table").click();
  await expect(bob.getByText("The rematch has been called off.")).toBeVisible();
  await ann.goto(finished);
  await button(ann, "Rematch").click();
  await button(bob, "Decline").click();
  await expect(ann.getByText(`${MARKUP} has declined.`)).toBeVisible();
  await expect(bob.getByText("You have declined the rematch.")).toBeVisible();
  await button(bob, "Rematch").click();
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

  await hide(page, true);
  await page.context().setOffline(true);
  await expect(page.getByText("Offline. Reconnecting…")).toBeVisible();
  await move();
  await move();
  await page.context().setOffline(false);
  await hide(page, false);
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
  const tableId = await openTable(server, { game: "blackjack", seats: [{}, {}], clock, botPace: "60s" });
  const page = await visit(`#/table/${tableId}`);
  await button(page, "Sit here").first().click();
  await page.getByLabel("Bots").selectOption("random");
  await button(page, "Seat a bot").click();
  await expect(page.getByLabel("Notices")).toContainText("A bot plays for you");
  expect(await server.view(tableId)).toHaveProperty("table.seats.1.bot", "random");
  await page.reload();
  await expect(page.getByLabel("Notices")).toContainText("A bot plays for you");
  await expect(page.locator(".seat.own")).toContainText("a bot stands in");
  await button(page, "Take back your seat").click();
  await expect(page.getByLabel("The log")).toContainText(/back|return/);
});

test("friends name themselves and talk while they wait, until the table is closed", async ({
  server,
  visit,
  faults,
}) => {
  const ann = await visit("#/game/libera");
  await ann.getByLabel("Your name").fill("Ann");
  await ann.getByLabel("Rated").check();
  await expect(ann.getByLabel("Clock").locator(":checked")).toHaveText("1 minute a move");
  await button(ann, "Invite friends").click();
  await expect(ann.getByText("Rated · 1 minute a move · Whoever runs out of time loses")).toBeVisible();
  await expect(ann.getByText("Ann (you)")).toBeVisible();

  const other = await visit(await ann.getByLabel("Invitation link").inputValue(), { viewport: PHONE });
  await expect(other.getByText("the players will read your lines only after the match")).toBeVisible();
  await button(other, /settings$/).click();
  await other.getByRole("dialog").getByLabel("Your name").fill("Ann");
  await button(other, "Done").click();
  await button(other, "Sit here").first().click();
  await expect(other.getByText("Ann 2 (you)")).toBeVisible();
  await say(ann, "hello");
  const lines = ann.getByLabel("The chat").locator(".line");
  await expect(lines).toHaveCount(1);

  await server.kill();
  await say(other, "one");
  await say(other, "two");
  await other.getByLabel("Say something").fill("three");
  await server.start();
  await expect(lines).toHaveText([/^Ann 1 hello/, /^Ann 2 one/, /^Ann 2 two/]);
  await expect(other.getByLabel("Say something")).toHaveValue("three");
  forgiveOutage(faults);

  await other.getByLabel("Your name").fill("Bea");
  await other.keyboard.press("Enter");
  await expect(lines).toHaveText([/^Ann hello/, /^Bea one/, /^Bea two/]);
  await button(ann, "Mute").first().click();
  await expect(lines).toHaveCount(1);
  await ann.reload();
  await button(ann, "Unmute").click();
  await expect(lines).toHaveCount(3);
  await expectAccessible(ann);

  await confirm(ann, "Close the table");
  await expect(other.getByText("The table was closed before its match began.")).toBeVisible();
  await expect(other.getByRole("link", { name: "Replay" })).toHaveCount(0);
  await expect(ann.getByLabel("Your tables")).toContainText("Closed");
});

test("a player is told of a start, a turn and a bot's play wherever they are", async ({ server, visit }) => {
  const [ann, bob] = await Promise.all([server.guest("Ann"), server.guest("Bob")]);
  const seat = async (request: object, tokens: string[]) => {
    const tableId = await openTable(server, request);
    for (const token of tokens) await server.call("TableService/JoinTable", { tableId }, token);
    return tableId;
  };
  const hasty = { moveTime: "0.001s", onTimeout: "ON_TIMEOUT_BOT_TAKES_SEAT" };
  await seat({ game: "munta", seats: [{}, { bot: "random" }], options: { max_deals: 2 }, clock: hasty }, [
    ann,
  ]);
  const page = await visit("#/game/rose", { token: ann, viewport: { width: 375, height: 553 } });
  const banner = page.getByLabel("Notices");
  await expect(banner).toContainText("Munta: A bot played for you until the match ended.");
  await button(page, "Dismiss").click();

  await page.evaluate(() => {
    class Recorded {
      static requestPermission = () => Promise.resolve("granted");
      constructor(title: string, { body }: NotificationOptions) {
        document.body.dataset.notified = `${title}: ${body}`;
      }
      close() {}
    }
    Object.assign(window, { Notification: Recorded });
  });
  await button(page, /settings$/).click();
  await page.getByLabel("Notify me").check();
  await button(page, "Done").click();
  await hide(page, true);
  const bots = [{}, { bot: "random" }, { bot: "random" }];
  const libera = await seat({ game: "libera", seats: bots, clock: { moveTime: "600s" } }, [ann]);
  await expect(page).toHaveTitle(/^Your turn · 9:\d\d · Libera/);
  await expect(page.locator("body")).toHaveAttribute(
    "data-notified",
    /^Libera: Your match has begun. It is your turn.\nTime left: \d+:\d\d$/,
  );
  await hide(page, false);
  await banner.getByRole("link", { name: /Libera/ }).click();
  expect(tableIdOf(page)).toBe(libera);
  await play(page, 3);
  await expect(banner).toBeEmpty();

  await button(page, "Chat").click();
  await page.getByLabel("Say something").fill("a draft");
  await button(page, "Score").click();
  await seat({ game: "ajnc", seats: [{}, {}] }, [ann, bob]);
  await expect(banner).toContainText("Ajnc: Your match has begun.");
  const { y, height } = (await page.locator(".banner").boundingBox())!;
  expect(y + height).toBeLessThan(60);
  await button(page, "Chat").click();
  await expect(page.getByLabel("Say something")).toHaveValue("a draft");

  await button(page, "Dismiss").click();
  const club = { settings: { game: "munta", seats: 2, club: true }, bots: ["random"] };
  const { tournament } = await server.call<{ tournament: { id: string } }>(
    "TournamentService/CreateTournament",
    club,
  );
  await server.call("TournamentService/EnterTournament", { tournamentId: tournament.id }, ann);
  await server.call("TournamentService/StartTournament", { tournamentId: tournament.id });
  await expect(banner).toContainText("Munta: Your round has begun.");
});
