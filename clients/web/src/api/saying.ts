// What the player is typing and sending at each table. It outlives the chat's panel, and the waiting room.
import { termsOf } from "../moderation/sanctions";
import { toast } from "../page/messages";
import { Store } from "../page/store";
import { chat, moderation } from "./clients";
import { explain, hasReason } from "./errors";

/** By table. */
export const drafts = new Store<Record<string, string>>({});
/** The lines that the server does not have yet. */
export const sending = new Store<{ tableId: string; text: string }[]>([]);

let last: Promise<unknown> = Promise.resolve();

export function setDraft(tableId: string, text: string): void {
  drafts.set({ ...drafts.value, [tableId]: text });
}

/** Lines go out in order. A typed one that fails goes back into the draft. */
export function say(
  place: { tableId: string; invitationCode: string },
  text: string,
  phraseKey?: string,
): void {
  const line = { tableId: place.tableId, text };
  sending.set([...sending.value, line]);
  last = last
    .then(() => chat.say({ ...place, ...(phraseKey ? { phraseKey } : { text }) }))
    .catch((error: unknown) => {
      toast.set(explain(error));
      if (hasReason(error, "SILENCED")) {
        moderation.getSanctions({}).then(
          ({ silence }) => silence && toast.set(`${explain(error)} ${termsOf(silence)}`),
          () => {}, // they have been told the main thing
        );
      }
      if (!phraseKey) setDraft(line.tableId, `${text} ${drafts.value[line.tableId] ?? ""}`);
    })
    .finally(() => sending.set(sending.value.filter((each) => each !== line)));
}
