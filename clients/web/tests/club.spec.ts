import { expectAccessible } from "./support/accessibility";
import { expect, PHONE, test } from "./support/fixtures";
import { button, play, setOption } from "./support/playing";

test("a club evening runs from entry to standings", async ({ visit }) => {
  const director = await visit();
  await director.getByRole("link", { name: "Host a club evening" }).click();
  await director.getByLabel("Name").fill("Friday <i>club</i>");
  await director.getByLabel("Game", { exact: true }).selectOption("seventeen-and-four");
  await director.getByLabel("Players").selectOption("2");
  await director.getByLabel("Rounds").selectOption("2");
  await director.getByLabel("Bots that enter").selectOption("2");
  await setOption(director, "Max deals", "1");
  await button(director, "Open the entries").click();
  const entryLink = await director.getByLabel("Entry link").inputValue();

  const players = await Promise.all(
    ["Ann", "Bob"].map(async (name) => {
      const page = await visit(entryLink, { viewport: PHONE });
      await expect(page.getByRole("heading", { name: "Friday <i>club</i>" })).toBeVisible();
      await page.getByLabel("Your name").fill(name);
      await button(page, "Enter").click();
      await expect(director.getByLabel("Entrants")).toContainText(name);
      return page;
    }),
  );
  for (const round of [1, 2]) {
    await button(director, `Start round ${round}`).click();
    await Promise.all(
      players.map(async (page, number) => {
        await expect(page.locator(".turn")).toBeVisible();
        await play(page);
        // Bob stays at his finished table, and is led on from there.
        if (number === 0 || round === 2) await page.getByRole("link", { name: "To the standings" }).click();
      }),
    );
  }
  await expect(director.getByText("these are the final standings")).toBeVisible();
  const rows = players[0]!.getByRole("table", { name: "Standings" }).locator("tbody tr");
  await expect(rows).toHaveText(Array(4).fill(/2 boards.*\d to [+−]?\d/));
  await expectAccessible(players[0]!);

  const result = director.getByLabel("Results").getByRole("listitem").filter({ hasText: "Ann" }).first();
  await result.getByRole("button", { name: "Correct" }).click();
  await director.getByRole("dialog").getByLabel("Ann").fill("900");
  await button(director, "Save").click();
  await expect(result).toContainText("Ann: 900");
  await expect(director.getByRole("row", { name: /Ann 2 boards, corrected \S+ \+\d{3}\.\d/ })).toBeVisible();
  await expect(players[1]!.getByRole("row", { name: /Ann 2 boards, corrected/ })).toBeVisible();
});

test("a pair enters by its own link, and the director approves it and seats a bot for it", async ({
  server,
  visit,
}) => {
  const token = await server.guest("Director");
  const settings = {
    game: "karnoeffel",
    club: true,
    entrants: "ENTRANTS_PAIRS",
    admission: "ADMISSION_APPROVAL",
  };
  const { tournament } = await server.call<{ tournament: { id: string } }>(
    "TournamentService/CreateTournament",
    { settings, bots: ["random"] },
    token,
  );
  const director = await visit(`#/tournament/${tournament.id}`, { token });
  const ann = await visit(director.url(), { token: await server.guest("Ann") });
  await button(ann, "Enter").click();
  await expect(ann.getByText("Your entry waits for the director.")).toBeVisible();
  await button(director, "Approve").click();
  const bob = await visit(director.url(), { token: await server.guest("Bob") });
  await button(bob, "Enter").click();
  await expect(bob.getByLabel("Link for your partner")).toBeVisible();
  await button(bob, "Withdraw").click();
  await bob.getByRole("dialog").getByRole("button", { name: "Withdraw" }).click();
  await button(bob, "Enter").click();
  await bob.goto(await ann.getByLabel("Link for your partner").inputValue());
  await button(bob, "Play with the partner who sent this link").click();
  await expect(bob.getByText("You are in.")).toBeVisible();
  await button(director, "Start round 1").click();
  await expect(ann.getByRole("group", { name: /^Bob/ })).toContainText("partner");
  await button(director, "Bot for player 2").click();
  await director.getByRole("dialog").getByRole("button", { name: "Bot for player 2" }).click();
  await expect(ann.locator(".seat", { hasText: "partner" })).toContainText("Bot");
});
