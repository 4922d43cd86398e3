// Pictures of every game and hard scene at three sizes, for a person to look at: `make screenshots`.
import type { Page } from "@playwright/test";
import { DESK, PHONE, SMALL_PHONE, test } from "./support/fixtures";
import { button, nextTurn } from "./support/playing";
import { BUILDING_SCENES, example, examplePath, GAMES, HARD_SCENES, stage } from "./support/scenes";

async function shoot(page: Page, name: string): Promise<void> {
  for (const [size, viewport] of Object.entries({ small: SMALL_PHONE, phone: PHONE, desk: DESK })) {
    await page.setViewportSize(viewport);
    await page.screenshot({ path: `screenshots/${name}-${size}.png` });
  }
}

for (const game of GAMES) {
  test(game, async ({ server, visit }) => {
    const { games } = await server.call<{
      games: { id: string; defaultSeatCount: number; zones: { name: string }[] }[];
    }>("GameService/ListGames", {});
    const { defaultSeatCount: players, zones } = games.find(({ id }) => id === game)!;
    const moves = zones.some(({ name }) => name === "trick") ? (game === "karnoeffel" ? 6 : 18) : 3;
    const { address, token, tableId, move } = await stage(server, { game, players, moves });
    const page = await visit(address, { token });
    await nextTurn(page);
    await shoot(page, game);
    const deals = async () => (await server.view(tableId)).standing.deals;
    for (const before = await deals(); before === (await deals());) await move();
    await page.locator(".outcome").waitFor();
    await shoot(page, `score-${game}`);
  });
}

for (const [name, scene] of Object.entries({ ...HARD_SCENES, ...BUILDING_SCENES })) {
  test(name, async ({ server, visit }) => {
    const { address, token, tokens, tableId } = await stage(server, scene);
    await Promise.all(tokens.map((each) => server.attend(tableId, each)));
    const page = await visit(address, { token, face: name === "28-cards" ? "italian" : "" });
    await nextTurn(page);
    await shoot(page, `hard-${name}`);
  });
}

for (const face of ["french", "italian", "swiss", "damjanicus", "satire"]) {
  test(face, async ({ server, visit }) => {
    const { address, token } = await stage(server, {
      game: face === "damjanicus" ? "rose" : "scarto",
      players: face === "damjanicus" ? 4 : 3,
      moves: 6,
    });
    const page = await visit(address, { token, face });
    await nextTurn(page);
    await shoot(page, `face-${face}`);
  });
}

for (const [name, address] of Object.entries({ lobby: "", game: "#/game/libera", host: "#/tournament" })) {
  test(name, async ({ visit }) => {
    const page = await visit(address);
    await page.locator(".box").first().waitFor();
    await shoot(page, `page-${name}`);
  });
}

test("controls", async ({ server, visit }) => {
  const bid = await stage(server, { game: "munta", players: 4, moves: ["bet 5", "accept"] });
  const page = await visit(bid.address, { token: bid.token });
  await nextTurn(page);
  await shoot(page, "control-amounts");
  await button(page, "Chat").click();
  await button(page, /^Good/).first().click();
  await page.locator(".line").waitFor();
  await page.emulateMedia({ colorScheme: "dark" });
  await shoot(page, "control-chat-in-the-dark");
  await page.emulateMedia({ colorScheme: "light" });

  const titles = await stage(server, HARD_SCENES["titles-to-choose"]);
  const other = await visit(titles.address, { token: titles.token });
  await button(other, "Title…").click();
  await shoot(other, "control-titles");
});

test("results", async ({ server, visit }) => {
  const partners = await stage(server, example("rose--sweep-and-floor", 6));
  const crowd = await stage(server, HARD_SCENES["twelve-seats"]);
  const rated = await stage(server, { game: "libera", players: 3, moves: 40, rated: true });
  for (const [name, { address, tableId, tokens }] of Object.entries({ partners, crowd, rated })) {
    if (name !== "partners") await server.call("TableService/Resign", { tableId }, tokens[1]);
    const page = await visit(address, { token: tokens[0] });
    await page.getByText(name === "rated" ? "Your rating" : "Rematch").waitFor();
    await shoot(page, `result-${name}`);
  }
});

test("replay", async ({ visit }) => {
  const page = await visit("#/replay");
  await page.getByLabel("Record file").setInputFiles(examplePath("scarto--fool-exchanged"));
  await page.getByLabel("Move", { exact: true }).fill("5");
  await page.getByText("Move 5").waitFor();
  await shoot(page, "page-replay");
});

test("standings", async ({ server, visit }) => {
  const settings = { name: "Bots’ league", game: "karnoeffel", boards: 6 };
  const request = { settings, bots: ["greedy", "random", "search:easy"] };
  const token = await server.guest("Ann");
  const { tournament } = await server.call<{ tournament: { id: string } }>(
    "TournamentService/CreateTournament",
    request,
    token,
  );
  const page = await visit(`#/tournament/${tournament.id}`, { token });
  await button(page, "Start round 1").waitFor();
  await shoot(page, "page-entries");
  await button(page, "Start round 1").click();
  await page.getByLabel("Results").waitFor();
  await shoot(page, "page-standings");
});
