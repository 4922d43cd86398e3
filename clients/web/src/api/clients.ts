import { PlayerClient } from "@cardhall/client";
import { kept, Store } from "../page/store";

export const token = kept("token", "");
export const online = new Store(true);

export const client = new PlayerClient(new URL(".", location.href).href, {
  token: token.value,
  onOnline: (isOnline) => online.set(isOnline),
});
export const { chat, games, lobby, moderation, players, ratings, replays, tables, tournaments } = client;

token.listen((value) => (client.token = value));
