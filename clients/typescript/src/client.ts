import { Connection, type Options } from "./connection.js";
import type { TokenSource } from "./credentials.js";
import { ChatService } from "./gen/cardhall/v1/chat_service_pb.js";
import { GameService } from "./gen/cardhall/v1/game_service_pb.js";
import { LobbyService } from "./gen/cardhall/v1/lobby_service_pb.js";
import { ModerationService } from "./gen/cardhall/v1/moderation_service_pb.js";
import { PlayerService } from "./gen/cardhall/v1/player_service_pb.js";
import { RatingService } from "./gen/cardhall/v1/rating_service_pb.js";
import { ReplayService } from "./gen/cardhall/v1/replay_service_pb.js";
import { type JoinTableRequest, TableService } from "./gen/cardhall/v1/table_service_pb.js";
import { TournamentService } from "./gen/cardhall/v1/tournament_service_pb.js";
import type { Player } from "./gen/cardhall/v1/table_pb.js";
import { clientOf, randomText, type ServiceClient } from "./services.js";
import { LiveTable, type TablePlace } from "./table.js";

const REJOIN_PAUSES_MS = [3000, 7000, 20_000];

/** What to hold the table's record against, to be sure that its shuffles were fair. */
export interface Joined {
  seat: number;
  commitment: string;
  entropy: string;
}

/** One player's connection to any of a list of nodes. */
export class PlayerClient {
  readonly chat: ServiceClient<typeof ChatService>;
  readonly games: ServiceClient<typeof GameService>;
  readonly lobby: ServiceClient<typeof LobbyService>;
  readonly moderation: ServiceClient<typeof ModerationService>;
  readonly players: ServiceClient<typeof PlayerService>;
  readonly ratings: ServiceClient<typeof RatingService>;
  readonly replays: ServiceClient<typeof ReplayService>;
  readonly tables: ServiceClient<typeof TableService>;
  readonly tournaments: ServiceClient<typeof TournamentService>;
  protected readonly connection: Connection;
  private readonly closing = new AbortController();

  /** `urls` are those of the nodes' HTTP ports, or of a proxy before them. */
  constructor(urls: string | string[], options: Options = {}) {
    const connection = (this.connection = new Connection(urls, options, () => this.players.renewToken({})));
    this.chat = clientOf(ChatService, connection);
    this.games = clientOf(GameService, connection);
    this.lobby = clientOf(LobbyService, connection);
    this.moderation = clientOf(ModerationService, connection);
    this.players = clientOf(PlayerService, connection);
    this.ratings = clientOf(RatingService, connection);
    this.replays = clientOf(ReplayService, connection);
    this.tables = clientOf(TableService, connection);
    this.tournaments = clientOf(TournamentService, connection);
    if (typeof document !== "undefined") {
      const until = { signal: this.closing.signal };
      addEventListener("offline", () => connection.setOnline(false), until);
      addEventListener("online", () => this.reconnect(), until);
      document.addEventListener("visibilitychange", () => document.hidden || this.reconnect(), until);
    }
  }

  /** Keep a guest's token, and give it to a later client to be the same player. */
  get token(): string {
    return this.connection.credentials.token;
  }

  set token(token: string | TokenSource) {
    this.connection.credentials.set(token);
  }

  /** Makes a player, whom this client then is. */
  async createGuest(name = ""): Promise<Player> {
    const { player, token } = await this.players.createGuest({ name });
    this.token = token;
    return player!;
  }

  /** Takes a seat, adding randomness that is drawn after the table has committed to its seed. */
  async join(request: {
    tableId: string;
    invitationCode?: string;
    seat?: number;
    entropy?: string;
  }): Promise<Joined> {
    const { tableId, invitationCode } = request;
    const { table } = await this.lobby.getTable({ tableId, invitationCode });
    const entropy = request.entropy ?? randomText();
    const join = { ...request, entropy, wantsReceipt: true };
    const { seat = 0, receipt } = await this.tables.joinTable(join);
    this.repeatJoin({ ...join, seat, receipt }, REJOIN_PAUSES_MS);
    return { seat, commitment: table!.commitment, entropy };
  }

  /** A failover may lose a join that was acknowledged. With its receipt, a repeat does nothing otherwise. */
  private repeatJoin(
    request: Partial<Omit<JoinTableRequest, "$typeName">>,
    [pause, ...later]: number[],
  ): void {
    if (!request.receipt || !pause) return;
    const player = this.token;
    const timer: unknown = setTimeout(() => {
      if (this.closing.signal.aborted || this.token !== player) return;
      this.tables.joinTable(request).then(
        ({ receipt }) =>
          this.repeatJoin({ ...request, receipt }, receipt === request.receipt ? later : REJOIN_PAUSES_MS),
        // A node may not know the table while it is still on the old primary.
        (error: { reason?: string }) => error.reason === "UNKNOWN_TABLE" && this.repeatJoin(request, later),
      );
    }, pause);
    (timer as { unref?: () => void }).unref?.(); // so that it keeps no Node.js program running
  }

  watch(place: TablePlace): LiveTable {
    return new LiveTable(this.tables, place, () => this.reconnect());
  }

  /** Call this when connections may have died unnoticed. In a browser, the client does so by itself. */
  reconnect(): void {
    this.connection.reconnect();
  }

  /** Ends every stream, and fails every call that is under way. */
  close(): void {
    this.closing.abort();
    this.connection.close();
  }
}

export async function allPages<Page extends { nextPageToken: string }>(
  list: (paging: { pageSize: number; pageToken: string }) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  do pages.push(await list({ pageSize: 1000, pageToken: pages.at(-1)?.nextPageToken ?? "" }));
  while (pages.at(-1)?.nextPageToken);
  return pages;
}
