import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DESK, expect, PHONE, test } from "./support/fixtures";
import { button, play, tableIdOf } from "./support/playing";
import { CLASSICS, GAMES } from "./support/scenes";

/** One of each family, and a plugin. */
const SAMPLE = ["libera", "subrosa", "baccarat", "blackjack", "hearts"];

for (const [number, game] of (process.env.LONG_TESTS ? GAMES : SAMPLE).entries()) {
  test(`a deal of ${game} is played by clicking`, async ({ server, visit }) => {
    const page = await visit("", { viewport: number % 3 || CLASSICS.includes(game) ? PHONE : DESK });
    await page.locator(`a[href="#/game/${game}"]`).click();
    await page.getByLabel("Bots", { exact: true }).selectOption("random");
    await button(page, "Play against bots").click();
    expect(await play(page)).toBeGreaterThan(0);

    const { rows } = await server.call<{ rows: { writtenPoints: string[] }[] }>(
      "TableService/ListSheetRows",
      {
        tableId: tableIdOf(page),
      },
    );
    const shown = await page.locator(".outcome .sum dd").allTextContents();
    const figures = shown.map((points) => points.replace("−", "-").replace(/^\+/, ""));
    expect(figures.length).toBeGreaterThan(1);
    expect(figures).toEqual(rows[0]!.writtenPoints.slice(0, figures.length));
  });
}

test("those are all the games, and the app's code names none of them", async ({ server }) => {
  const { games } = await server.call<{ games: { id: string }[] }>("GameService/ListGames", {});
  expect(games.map(({ id }) => id).sort()).toEqual(GAMES.toSorted());
  const files = readdirSync(join(import.meta.dirname, "../src"), { recursive: true, withFileTypes: true });
  const code = files
    .filter((file) => file.isFile())
    .map((file) => readFileSync(join(file.parentPath, file.name), "utf8"))
    .join("\n");
  const suitsName = '"a suit", "hearts"'; // which is also the plugin's id
  const strings = code.replace(suitsName, "").replace(/\/\*\*.*/g, "");
  expect(GAMES.filter((id) => new RegExp(`\\b${id}\\b`).test(strings))).toEqual([]);
});
