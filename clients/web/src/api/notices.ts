// The app's one stream of notices, which is followed on every page.
import { durationMs } from "@bufbuild/protobuf/wkt";
import { type Notice, NoticeKind, type Table } from "@cardhall/client";
import { Store } from "../page/store";
import { lobby, tables } from "./clients";

const MAX_FINISHED = 10;

/** `dueAt` is a turn's deadline by this browser's clock. */
export type HeldNotice = Notice & { dueAt?: number };

/** What holds now at the player's live tables, and their invitations. */
export const notices = new Store<HeldNotice[]>([]);
/** The player's last few finished tables, with those that ended while the page was closed or asleep. */
export const finished = new Store<Table[]>([]);

export function ofKind(held: HeldNotice[], wanted: NoticeKind): HeldNotice[] {
  return held.filter(({ kind }) => kind === wanted);
}

function addFinished(added: Table[]): void {
  const others = finished.value.filter(({ id }) => !added.some((table) => table.id === id));
  finished.set([...added, ...others].slice(0, MAX_FINISHED));
}

export async function followNotices(signal: AbortSignal): Promise<void> {
  const held = new Map<string, HeldNotice>();
  const onOpen = () => {
    held.clear();
    tables.listMyTables({ pageSize: MAX_FINISHED }, { signal }).then(
      (page) => addFinished(page.tables.filter(({ result }) => result)),
      () => {}, // the stream meets the same fault
    );
  };
  for await (const news of lobby.watchNotices({}, { signal, onOpen })) {
    for (const notice of news.notices) {
      const { id, kind, table, timeLeft } = notice;
      if (kind === NoticeKind.STARTED || kind === NoticeKind.FINISHED) {
        for (const earlier of held.values()) if (earlier.table?.id === table?.id) held.delete(earlier.id);
      }
      if (kind === NoticeKind.FINISHED) addFinished([table!]);
      else held.set(id, { ...notice, dueAt: timeLeft && Date.now() + durationMs(timeLeft) });
    }
    for (const id of news.lapsed) held.delete(id);
    notices.set([...held.values()]);
  }
}
