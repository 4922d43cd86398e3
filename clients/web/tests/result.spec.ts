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

test("a change of rating shows when it comes, and never that of another match", async ({ server, visit }) => {
  const { tableId: first, tokens } = await stage(server, { game: "ajnc", players: 2, rated: true });
  const resign = (tableId: string) => server.call("TableService/Resign", { tableId }, tokens[1]);
  type History = { changes?: { before: number; after: number }[] };
  const history = () => server.call<History>("RatingService/ListRatingHistory", { game: "ajnc" }, tokens[0]);
  await resign(first);
  await expect.poll(history).toHaveProperty("changes");

  const request = { game: "ajnc", seats: [{}, {}], rated: true };
  const { table } = await server.call<{ table: { id: string } }>("TableService/CreateTable", request);
  for (const token of tokens) await server.call("TableService/JoinTable", { tableId: table.id }, token);
  const page = await visit(`#/table/${table.id}`, { token: tokens[0] });
  await expect(page.locator(".stage")).toBeVisible();
  // The page gets the node's answer from before this match, until it has asked three times.
  const earlier = await page.request.post(`${server.url}cardhall.v1.RatingService/ListRatingHistory`, {
    headers: { "content-type": "application/grpc-web+proto", authorization: `Bearer ${tokens[0]}` },
    data: Buffer.from("\0\0\0\0\x06\x1a\x04ajnc"),
  });
  const shown: (string | null)[] = [];
  await page.route(
    "**/ListRatingHistory",
    async (route) => {
      shown.push(await page.locator(".rating-change").textContent());
      await route.fulfill({ response: earlier });
    },
    { times: 3 },
  );
  await resign(table.id);
  await expect(page.locator(".rating-change")).not.toBeEmpty();
  const { before, after } = (await history()).changes![0]!;
  await expect(page.locator(".rating-change")).toHaveText(
    `Your rating goes from ${before} to ${after} (+${after - before}).`,
  );
  expect(shown).toEqual(["", "", ""]);
});
