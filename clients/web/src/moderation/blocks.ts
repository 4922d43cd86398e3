import type { Player } from "@cardhall/client";
import { moderation } from "../api/clients";
import { Store } from "../page/store";

/** Empty until `loadBlocked`, since most visits never need it. */
export const blocked = new Store<Player[]>([]);

export async function loadBlocked(): Promise<void> {
  const { players } = await moderation.listBlockedPlayers({});
  if (players.length || blocked.value.length) blocked.set(players);
}

export async function setBlocked(player: Player, isBlocked: boolean): Promise<void> {
  await moderation.blockPlayer({ playerId: player.id, lift: !isBlocked });
  blocked.set([...(isBlocked ? [player] : []), ...blocked.value.filter(({ id }) => id !== player.id)]);
}
