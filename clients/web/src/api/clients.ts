import { createClient, type Interceptor } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { ChatService } from "@v1/chat_service_pb";
import { GameService } from "@v1/game_service_pb";
import { LobbyService } from "@v1/lobby_service_pb";
import { PlayerService } from "@v1/player_service_pb";
import { RatingService } from "@v1/rating_service_pb";
import { ReplayService } from "@v1/replay_service_pb";
import { TableService } from "@v1/table_service_pb";
import { TournamentService } from "@v1/tournament_service_pb";
import { kept } from "../page/store";
import { repeating } from "./connection";

export const token = kept("token", "");

const signed: Interceptor = (next) => (request) => {
  if (token.value && request.service !== GameService) {
    request.header.set("authorization", `Bearer ${token.value}`);
  }
  return next(request);
};

const transport = createGrpcWebTransport({
  baseUrl: new URL(".", location.href).href,
  interceptors: [repeating, signed],
});

export const chat = createClient(ChatService, transport);
export const games = createClient(GameService, transport);
export const lobby = createClient(LobbyService, transport);
export const players = createClient(PlayerService, transport);
export const ratings = createClient(RatingService, transport);
export const replays = createClient(ReplayService, transport);
export const tables = createClient(TableService, transport);
export const tournaments = createClient(TournamentService, transport);

/** For a request's id, or as entropy. */
export function randomText(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function allPages<Page extends { nextPageToken: string }>(
  list: (paging: { pageSize: number; pageToken: string }) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  do pages.push(await list({ pageSize: 1000, pageToken: pages.at(-1)?.nextPageToken ?? "" }));
  while (pages.at(-1)?.nextPageToken);
  return pages;
}
