// What the server offers, which is loaded once, before any page.
import { create } from "@bufbuild/protobuf";
import { allPages, type Game, GameSchema } from "@cardhall/client";
import { games } from "./clients";

export const hall = {
  games: [] as Game[],
  bots: [] as string[],
  sentences: new Map<string, string>(),
};

export async function loadHall(): Promise<void> {
  const [pages, catalogue] = await Promise.all([allPages(games.listGames), games.getCatalogue({})]);
  hall.games = pages.flatMap((page) => page.games);
  hall.bots = pages[0]?.bots ?? [];
  hall.sentences = new Map(catalogue.sentences.map(({ key, text }) => [key, text]));
}

/** A table may be of a game that was installed after the page was loaded. */
export function gameOf(id: string): Game {
  return hall.games.find((game) => game.id === id) ?? create(GameSchema, { id, name: id });
}
