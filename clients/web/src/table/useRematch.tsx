import { NoticeKind, type Table, TableStatus } from "@cardhall/client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { tables } from "../api/clients";
import { useStream } from "../api/hooks";
import { type HeldNotice, notices, ofKind } from "../api/notices";
import { isMe, ownSeat } from "../api/session";
import { t, tRich } from "../words/language";

function newsOf({ inviter }: HeldNotice, rematch: Table, isOpen: boolean): ComponentChildren[] {
  if (rematch.declined.some(isMe)) return [t("You have declined the rematch.")];
  if (rematch.startTime) return [t("The rematch has begun without you.")];
  if (rematch.status === TableStatus.FINISHED) return [t("The rematch has been called off.")];
  return [
    isOpen && tRich("{name} offers a rematch.", { name: <bdi>{inviter?.name}</bdi> }),
    ...rematch.declined.map(({ name }) => [" ", tRich("{name} has declined.", { name: <bdi>{name}</bdi> })]),
  ];
}

/** The rematch of a table that another player has offered, and what has become of it in words. */
export function useRematch(tableId: string): { offered?: Table; news: ComponentChildren } {
  const offer = ofKind(notices.use(), NoticeKind.INVITED).findLast(
    ({ table }) => table?.rematchOf === tableId,
  );
  const [last, setLast] = useState(offer);
  const [latest, setLatest] = useState<Table | undefined>(undefined);
  if (offer && offer.id !== last?.id) setLast(offer);
  useStream(
    async (signal) => {
      if (!last) return;
      const place = { tableId: last.table!.id, invitationCode: last.invitationCode };
      for await (const { view } of tables.watchTable(place, { signal })) {
        if (view) setLatest(view.table);
        if (view?.table?.startTime) return;
      }
    },
    [last?.id],
  );
  const rematch = latest?.id === last?.table?.id ? latest : last?.table;
  const isMine = rematch && ownSeat(rematch) >= 0;
  return { offered: offer?.table, news: last && rematch && !isMine && newsOf(last, rematch, Boolean(offer)) };
}
