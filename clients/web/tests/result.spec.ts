import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessibility";
import { expect, PHONE, test } from "./support/fixtures";
import { button, nextTurn } from "./support/playing";
import { example, stage } from "./support/scenes";

function totals(page: Page): Promise<string[]> {
  return page
    .getByRole("table", { name: "The totals" })
    .getByRole("row")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent).join("|")));
}

test("the result gives the totals by place, and the last deal apart", async ({ server, visit }) => {
  const options = { max_deals: 1, count_by_hand: true, start_scores: [0, 20, 100] };
  const { address, token, move } = await stage(server, { ...example("libera--miscount", 0), options });
  const page = await visit(address, { token, viewport: PHONE });
  await nextTurn(page);
  for (const each of example("libera--miscount", 6).moves as string[]) await move(each);
  const wanted = ["Place|Player|Total", "1|Csilla|75", "2|Bartholomew|23", "3|Ann|15"];
  await expect(page.getByRole("heading", { name: "The match goes to Csilla" })).toBeVisible();
  expect(await totals(page)).toEqual(wanted);
  await expect(page.locator(".sum").first()).toBeHidden();
  await page.getByText("The last deal").click();
  await expect(page.locator(".sum:visible")).toHaveText(["Ann+15", "Bartholomew+3", "Csilla−25"]);
  await expect(page.getByText("Your rating")).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Replay" }).click();
  await button(page, "Next deal").click();
  await expect.poll(() => totals(page)).toEqual(wanted);
});

test("partners share a row, with the games that they won", async ({ server, visit }) => {
  const { address, token } = await stage(server, example("rose--sweep-and-floor", 6));
  const page = await visit(address, { token });
  await expect
    .poll(() => totals(page))
    .toEqual(["Place|Player|Games|Score", "1|Bartholomew & Dario|1|305", "2|Ann & Csilla|0|-200"]);
});

test("a change of rating shows, or why there is none", async ({ server, visit }) => {
  const tokens = [await server.guest("Ann"), await server.guest("Bob")];
  const request = { game: "ajnc", seats: [{}, {}], rated: true };
  const page = await visit("#/", { token: tokens[0] });
  for (let match = 1; match <= 6; match++) {
    const made = await server.call<{ table: { id: string } }>("TableService/CreateTable", request, tokens[0]);
    const ids = { tableId: made.table.id };
    for (const token of tokens) await server.call("TableService/JoinTable", ids, token);
    await page.goto(`${server.url}#/table/${ids.tableId}`);
    await expect(page.locator(".turn")).toBeVisible();
    await server.call("TableService/Resign", ids, tokens[1]);
    await expect(page.locator(".rating-change")).not.toBeEmpty();
    type Answer = { change?: { before: number; after: number } };
    const { change } = await server.call<Answer>("RatingService/GetMatchRating", ids, tokens[0]);
    await expect(page.locator(".rating-change")).toHaveText(
      match <= 5
        ? `Your rating goes from ${change!.before} to ${change!.after} (+${change!.after - change!.before}).`
        : "This match is not rated, since its players have met too often today.",
    );
  }
});
