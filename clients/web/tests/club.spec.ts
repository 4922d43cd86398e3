import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessibility";
import { expect, SMALL_PHONE, test } from "./support/fixtures";
import { button, clickMove, nextToMove, play, setOption, tableIdOf } from "./support/playing";
import type { Server } from "./support/server";

async function create(server: Server, token: string, settings: object, bots: string[] = []) {
  const method = "TournamentService/CreateTournament";
  return (await server.call<{ tournament: { id: string } }>(method, { settings, bots }, token)).tournament.id;
}

async function confirm(page: Page, name: string, within = page.locator("main")) {
  await within.getByRole("button", { name, exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name }).click();
}

function standing(page: Page, name: string) {
  return page
    .getByRole("table", { name: "Standings" })
    .getByRole("row", { name: new RegExp(`^\\d ${name}`) });
}

test("an evening of singles has a bye, a forfeit and a correction", async ({ server, visit }) => {
  const director = await visit();
  await director.getByRole("link", { name: "Host a club evening" }).click();
  await director.getByLabel("Name", { exact: true }).fill("Friday <i>club</i>");
  await director.getByLabel("Game", { exact: true }).selectOption("seventeen-and-four");
  await director.getByLabel("Players", { exact: true }).selectOption("2");
  await director.getByLabel("Rounds").selectOption("2");
  await director.getByLabel("Listed in the lobby").check();
  await setOption(director, "deals", "1");
  await button(director, "Open the entries").click();
  const entryLink = await director.getByLabel("Entry link").inputValue();

  const tokens = new Map<Page, string>();
  for (const name of ["Ann", "Bartholomew", "Cy"]) {
    const token = await server.guest("Guest");
    const page = await visit("", { token, viewport: SMALL_PHONE });
    await page.getByRole("link", { name: /Friday <i>club<\/i>.*Entries open/ }).click();
    await page.getByLabel("Your name").fill(name);
    await button(page, "Enter").click();
    await expect(director.getByLabel("Entrants")).toContainText(name);
    tokens.set(page, token);
  }
  const [ann, bart, cy] = [...tokens.keys()] as [Page, Page, Page];
  await button(director, "Start round 1").click();
  await expect(cy.getByText("You have a bye in this round.")).toBeVisible();
  await expect(director.getByText("Bye: Cy")).toBeVisible();
  await Promise.all([play(ann), play(bart)]);
  const firstTable = tableIdOf(ann);

  const results = director.getByLabel("Results").locator(".list > li");
  await button(director, "Correct").click();
  for (const [name, points] of Object.entries({ Ann: "900", Bartholomew: "-900" })) {
    await director.getByRole("dialog").getByLabel(name).press("ControlOrMeta+a");
    await director.keyboard.type(points);
  }
  await button(director, "Save").click();
  await expect(results).toHaveText([/Round 1 · corrected1\. Ann 9002\. Bartholomew −900/]);
  await expect(standing(cy, "Ann").getByRole("cell")).toHaveText(["1", "1", "0", "+1,800.0"]);

  // Ann stays at her finished table, and is led on from there.
  await bart.getByRole("link", { name: "To the standings" }).click();
  await button(director, "Start round 2").click();
  await expect(bart.getByText("You have a bye in this round.")).toBeVisible();
  await expect(cy).toHaveURL(/#\/table\//);
  await expect(ann).toHaveURL(cy.url());
  expect(tableIdOf(ann)).not.toBe(firstTable);
  await server.call("TableService/Resign", { tableId: tableIdOf(ann) }, tokens.get(ann));
  await expect(results.first()).toContainText(/1\. Cy win2\. Ann forfeit/);

  await expect(bart.getByText("these are the final standings")).toBeVisible();
  await expect(bart.getByRole("table", { name: "Standings" }).locator("tbody th")).toHaveText([
    "Cy1 bye",
    "Ann1 forfeit, with a corrected result",
    "Bartholomew1 bye, with a corrected result",
  ]);
  await expect(standing(bart, "Ann").getByRole("cell")).toHaveText(["2", "1", "3", /\d/]);
  const lines = await standing(bart, "Bartholomew")
    .locator("bdi")
    .evaluate((name) => name.getClientRects().length);
  expect(lines).toBe(1);
  await expectAccessible(bart);
  expect(bart.url()).toBe(entryLink);
});

test("pairs enter by a link, lend a seat and get it back, and outlast their opponents @long", async ({
  server,
  visit,
}) => {
  const token = await server.guest("Director");
  const settings = {
    game: "rose",
    club: true,
    format: "FORMAT_ROUND_ROBIN",
    entrants: "ENTRANTS_PAIRS",
    admission: "ADMISSION_APPROVAL",
  };
  const address = `#/tournament/${await create(server, token, settings, ["random"])}`;
  const director = await visit(address, { token });
  const entry = (name: string) =>
    director.getByLabel("Entrants").getByRole("listitem").filter({ hasText: name });
  const arrive = async (name: string) =>
    visit(address, { token: await server.guest(name), viewport: SMALL_PHONE });
  const [ann, bob, cy, di] = [
    await arrive("Ann"),
    await arrive("Bob"),
    await arrive("Cy"),
    await arrive("Di"),
  ];
  await expect(ann.getByText("This tournament is for pairs.")).toBeVisible();
  await button(ann, "Enter").click();
  await expect(ann.getByText("Your entry waits for the director.")).toBeVisible();
  await button(director, "Approve").click();
  const partnerLink = await ann.getByLabel("Link for your partner").inputValue();
  await bob.goto(partnerLink);
  await button(bob, "Play with Ann").click();
  await expect(entry("Ann & Bob")).toBeVisible();
  await cy.goto(partnerLink);
  await expect(cy.getByText("Ann & Bob have entered together")).toBeVisible();
  await button(cy, "Enter").click();
  await button(director, "Approve").click();
  await button(di, "Enter").click();

  await expect(entry("Di")).toBeVisible();
  await button(director, "Start round 1").click();
  await expect(director.getByRole("dialog").getByRole("listitem")).toHaveText([
    "1 entry still waits for your approval, and is dropped: Di.",
    "Cy gets a bot as a partner.",
  ]);
  await button(director, "Start").click();
  await expect(di.getByText("The director has not accepted your entry.")).toBeVisible();
  let turn = 0;
  for (let moves = 0; moves < 3; moves++) {
    const next = await nextToMove([ann, bob, cy], turn);
    await clickMove(next.page, (turn = next.turn));
  }
  const table = ann.url();
  await expect(director.getByLabel("Round 1").getByText("Ann & Bob")).toHaveCount(1);

  await bob.goto(server.url + address);
  await confirm(director, "Bot for Bob");
  await expect(bob.getByText(/plays in your place/)).toBeVisible();
  await di.getByText("Offer to play as a substitute").click();
  await director.goto(await di.getByLabel("Link for the director").inputValue());
  await director
    .getByRole("button", { name: /^Di for / })
    .nth(3)
    .click();
  await director
    .getByRole("dialog")
    .getByRole("button", { name: /^Di for / })
    .click();
  await expect(bob.getByText("Di plays in your place.")).toBeVisible();
  await expect(di).toHaveURL(table);
  await di.goto(server.url + address);
  await confirm(di, "Give the seat back to Bob");
  await expect(bob).toHaveURL(table);
  await confirm(director, "Bot for Ann");
  await expect(bob.getByRole("group", { name: /^Ann/ })).toHaveCount(0);
  await button(director, "Give the seat back to Ann").click();
  // Both play on in their own seats.
  const moved = new Set<Page>();
  while (!moved.has(ann) || !moved.has(bob)) {
    const next = await nextToMove([ann, bob, cy], turn);
    await clickMove(next.page, (turn = next.turn));
    moved.add(next.page);
  }

  await cy.goto(server.url + address);
  await confirm(cy, "Withdraw");
  await ann.getByRole("link", { name: "To the standings" }).click();
  await expect(ann.getByText("Your opponents have withdrawn")).toBeVisible();
  await ann.getByLabel("Results").getByText("called off before its end").waitFor();
  await button(director, "Correct").click();
  await expect(director.getByRole("dialog").getByRole("spinbutton")).toHaveCount(2);
  await button(director, "Cancel").click();
  await button(director, "Start round 2").click();
  await expect(standing(ann, "Ann & Bob")).toContainText("1 bye, 1 walkover, had a substitute");
  await confirm(director, "Remove", director.getByLabel("Entrants").getByRole("listitem").first());
  await expect(ann.getByText("these are the final standings")).toBeVisible();
  await expect(ann.locator("main")).not.toContainText(/greedy|random/);
});

test("the lobby lists all of one's tournaments, and a running one has all its results", async ({
  server,
  visit,
}) => {
  const token = await server.guest("Ann");
  const league = {
    ...{ name: "League", game: "munta", boards: 10_000, dealing: "DEALING_SINGLE", tablesAtOnce: 1 },
    ...{ wholeMatches: true, options: { max_deals: 1 } },
  };
  const tournamentId = await create(server, token, league, ["random"]);
  for (let number = 1; number <= 6; number++)
    await create(server, token, { game: "rose", name: `Cup ${number}` });
  const page = await visit("", { token });
  await page.getByRole("link", { name: /^Cup 6.*You direct it/ }).waitFor();
  await expect(page.getByRole("link", { name: /^League/ })).toHaveCount(0);
  await button(page, "More tournaments").click();
  await page.getByRole("link", { name: /^League/ }).click();
  await button(page, "Start round 1").click();
  await expect(page.getByRole("dialog")).toContainText("bots take 1 place");
  await button(page, "Not yet").click();

  await server.call("TournamentService/StartTournament", { tournamentId, bots: ["random"] }, token);
  await button(page, "Older").waitFor();
  await button(page, "Pause").click();
  await expect(page.getByLabel("Round 1")).toHaveCount(0);
  const oldest = page.getByLabel("Results").locator(".list > li").last();
  const range = page.locator(".pager span");
  for (let shown; !(shown = await range.innerText()).startsWith("1 to");) {
    await button(page, "Older").click();
    await expect(range).not.toHaveText(shown);
  }
  await expect(oldest).toContainText("No. 1 · Round 1, board 1");
  await oldest.getByRole("link", { name: "Replay" }).click();
  await expect(page.getByText(/^Move 0 of/)).toBeVisible();
  await page.goBack();
  await expect(oldest).toContainText("No. 1 · Round 1, board 1");
  await confirm(page, "Call it off");
  await expect(page.getByText("It was called off.")).toBeVisible();
});
