// Who is playing: a guest, whose token the browser keeps and renews.
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";
import type { Player } from "@v1/table_pb";
import { toast } from "../page/messages";
import { Store } from "../page/store";
import { players, token } from "./clients";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

export const me = new Store<Player | undefined>(undefined);
export const muted = new Store<string[]>([]);

export async function openSession(): Promise<void> {
  if (token.value) {
    try {
      const self = await players.getSelf({});
      me.set(self.player);
      muted.set(self.muted);
    } catch (error) {
      if (ConnectError.from(error).code !== Code.Unauthenticated) throw error;
      token.set("");
      toast.set("The server no longer knows you, so you are here as a new guest.");
    }
  }
  if (!token.value) {
    const guest = await players.createGuest({ name: `Guest ${100 + Math.floor(Math.random() * 900)}` });
    token.set(guest.token);
    me.set(guest.player);
  }
  void keepRenewing();
}

async function keepRenewing(): Promise<void> {
  const due = await players.renewToken({}).then(
    ({ renewTime }) => (renewTime ? timestampMs(renewTime) - Date.now() : DAY_MS),
    () => MINUTE_MS,
  );
  setTimeout(() => void keepRenewing(), Math.min(DAY_MS, Math.max(MINUTE_MS, due)));
}

export async function rename(name: string): Promise<void> {
  if (name.trim() && name !== me.value?.name) me.set((await players.rename({ name })).player);
}

export function isMe(player: Player | undefined): boolean {
  return player !== undefined && player.id === me.value?.id;
}
