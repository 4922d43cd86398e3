// Who is playing: a guest, whose token the browser keeps.
import { CardhallError, type Player, type Table } from "@cardhall/client";
import { toast } from "../page/messages";
import { Store } from "../page/store";
import { t } from "../words/language";
import { chat, players, token } from "./clients";
import { hasReason } from "./errors";

export const me = new Store<Player | undefined>(undefined);
export const banned = new Store(false);
export const muted = new Store<Player[]>([]);

export async function openSession(): Promise<void> {
  if (token.value) {
    try {
      const self = await players.getSelf({ mutedPlayers: true });
      me.set(self.player);
      muted.set(self.mutedPlayers);
    } catch (error) {
      if (hasReason(error, "BANNED")) return banned.set(true);
      if (!(error instanceof CardhallError && error.code === "unauthenticated")) throw error;
      token.set("");
      toast.set(t("The server no longer knows you, so you are here as a new guest."));
    }
  }
  if (!token.value) {
    const name = t("Guest {number}", { number: 100 + Math.floor(Math.random() * 900) });
    const guest = await players.createGuest({ name });
    token.set(guest.token);
    me.set(guest.player);
  }
}

/** Whether the player still has a name such as "Guest 123", in whichever language. */
export function isUnnamed(): boolean {
  return /^\S+ \d{3}$/.test(me.value?.name ?? "");
}

export async function rename(name: string): Promise<void> {
  if (name.trim() && name !== me.value?.name) me.set((await players.rename({ name })).player);
}

export async function setMuted(player: Player, isMuted: boolean): Promise<void> {
  await chat.mutePlayer({ playerId: player.id, lift: !isMuted });
  muted.set([...(isMuted ? [player] : []), ...muted.value.filter(({ id }) => id !== player.id)]);
}

export function isMe(player: Player | undefined): boolean {
  return player !== undefined && player.id === me.value?.id;
}

/** The player's seat at a table, or -1. */
export function ownSeat({ seats }: Table): number {
  return seats.findIndex(({ player }) => isMe(player));
}
