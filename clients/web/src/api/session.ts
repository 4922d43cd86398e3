// Who is playing: a guest, whose token the browser keeps.
import { CardhallError, type Player } from "@cardhall/client";
import { toast } from "../page/messages";
import { Store } from "../page/store";
import { players, token } from "./clients";

export const me = new Store<Player | undefined>(undefined);
export const muted = new Store<string[]>([]);

export async function openSession(): Promise<void> {
  if (token.value) {
    try {
      const self = await players.getSelf({});
      me.set(self.player);
      muted.set(self.muted);
    } catch (error) {
      if (!(error instanceof CardhallError && error.code === "unauthenticated")) throw error;
      token.set("");
      toast.set("The server no longer knows you, so you are here as a new guest.");
    }
  }
  if (!token.value) {
    const guest = await players.createGuest({ name: `Guest ${100 + Math.floor(Math.random() * 900)}` });
    token.set(guest.token);
    me.set(guest.player);
  }
}

export async function rename(name: string): Promise<void> {
  if (name.trim() && name !== me.value?.name) me.set((await players.rename({ name })).player);
}

export function isMe(player: Player | undefined): boolean {
  return player !== undefined && player.id === me.value?.id;
}
