// What the server offers, which is loaded once, before any page.
import { create } from "@bufbuild/protobuf";
import { allPages, type BotKind, type Game, GameSchema, type Sentence } from "@cardhall/client";
import { language } from "../words/language";
import { games } from "./clients";

export const hall = {
  games: [] as Game[],
  bots: [] as string[],
  botKinds: [] as BotKind[],
  closedCalls: [] as string[],
  sentences: new Map<string, Sentence>(),
};

export async function loadHall(): Promise<void> {
  const [pages, catalogue] = await Promise.all([
    allPages((paging) => games.listGames({ ...paging, language })),
    games.getCatalogue({ language }),
  ]);
  hall.games = pages.flatMap((page) => page.games);
  hall.bots = pages[0]?.bots ?? [];
  hall.botKinds = pages[0]?.botKinds ?? [];
  hall.closedCalls = pages[0]?.closedCalls ?? [];
  hall.sentences = new Map(catalogue.sentences.map((sentence) => [sentence.key, sentence]));
}

/** Whether this server takes a call from players. */
export function isOpen(
  call: "CreateTable" | "CreateTournament" | "Rematch" | "Rename" | "ReportPlayer",
): boolean {
  return !hall.closedCalls.includes(call);
}

/** A table may be of a game that was installed after the page was loaded. */
export function gameOf(id: string): Game {
  return hall.games.find((game) => game.id === id) ?? create(GameSchema, { id, name: id });
}

/** A bot's name for people. Its id may carry settings, as "search:200" does. */
export function botName(id: string): string {
  const named = (wanted?: string) => hall.botKinds.find((kind) => kind.id === wanted)?.name;
  return named(id) ?? named(id.split(":")[0]) ?? id;
}
