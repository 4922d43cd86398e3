// What the player should be told of each table, and what they have seen of it.
import { EndReason, NoticeKind, type Table } from "@cardhall/client";
import type { HeldNotice } from "../api/notices";
import { me, ownSeat } from "../api/session";
import { kept } from "../page/store";
import { t } from "../words/language";

const MAX_SEEN_TABLES = 100;
const BY_URGENCY = ["turn", "bot", "start", "invitation", "decline", "end"] as const;

export interface Alert {
  id: string;
  kind: (typeof BY_URGENCY)[number];
  table: Table;
  text: string;
  /** For the tab's title. */
  headline: string;
  code?: string;
  dueAt?: number;
}

/** By table, the ids of the alerts that the player has seen. The tabs share it. */
export const seen = kept<[tableId: string, ids: string[]][]>("seen", []);

export function isSeen({ id, table }: Alert): boolean {
  return seen.value.some(([tableId, ids]) => tableId === table.id && ids.includes(id));
}

/** `some` are of one table. Whatever is no longer among `all` is forgotten. */
export function markSeen(some: Alert[], all: Alert[]): void {
  const tableId = some[0]?.table.id;
  if (!tableId) return;
  const ids = [...some, ...all.filter((each) => each.table.id === tableId && isSeen(each))].map(
    ({ id }) => id,
  );
  const others = seen.value.filter(([each]) => each !== tableId);
  seen.set([[tableId, ids], ...others.slice(0, MAX_SEEN_TABLES - 1)]);
}

function wordsFor({
  kind,
  table,
  inviter,
  decliner,
}: HeldNotice): [Alert["kind"], string, string] | undefined {
  switch (kind) {
    case NoticeKind.TURN_DUE:
      return ["turn", t("It is your turn."), t("Your turn")];
    case NoticeKind.BOT_PLAYED:
      return [
        "bot",
        table!.seats[ownSeat(table!)]?.away
          ? t("A bot plays for you until you take your seat back.")
          : t("Your time ran out, so a bot played for you."),
        t("A bot played for you"),
      ];
    case NoticeKind.STARTED:
      return table!.board
        ? ["start", t("Your round has begun."), t("Your round has begun")]
        : ["start", t("Your match has begun."), t("Your match has begun")];
    case NoticeKind.INVITED: {
      const name = inviter?.name;
      if (!name) return ["invitation", t("You are invited to a table."), t("Invitation")];
      const text = table!.rematchOf
        ? t("{name} offers a rematch.", { name })
        : t("{name} invites you.", { name });
      return ["invitation", text, t("Invitation")];
    }
    case NoticeKind.DECLINED:
      return ["decline", t("{name} has declined.", { name: decliner?.name ?? "" }), t("Declined")];
  }
}

/** How a finished table went on without the player, if it did. */
export function missedAt(table: Table): string | undefined {
  const seat = ownSeat(table);
  if (seat < 0) return undefined;
  if (!table.startTime)
    return table.creator === me.value?.id ? undefined : t("The table was closed before its match began.");
  if (table.result?.reason === EndReason.FORFEITED && table.result.seat === seat)
    return t("Your time ran out, so you lost the match.");
  return table.seats[seat]!.away ? t("A bot played for you until the match ended.") : undefined;
}

/** The most urgent first. */
export function alertsOf(notices: HeldNotice[], finished: Table[]): Alert[] {
  const live = notices.flatMap((notice): Alert[] => {
    const [kind, text = "", headline = ""] = wordsFor(notice) ?? [];
    const { id, table, invitationCode: code, dueAt } = notice;
    return kind ? [{ id, kind, text, headline, table: table!, code, dueAt }] : [];
  });
  const over = finished.flatMap((table): Alert[] => {
    const text = missedAt(table);
    return text ? [{ id: "end", kind: "end", text, headline: t("Play has ended"), table }] : [];
  });
  const rank = ({ kind }: Alert) => BY_URGENCY.indexOf(kind);
  const due = ({ dueAt }: Alert) => dueAt ?? Number.MAX_SAFE_INTEGER;
  return [...live, ...over].sort((one, other) => rank(one) - rank(other) || due(one) - due(other));
}

/** The alerts of each table, in the order of their most urgent ones. */
export function byTable(alerts: Alert[]): Alert[][] {
  const groups = new Map<string, Alert[]>();
  for (const alert of alerts) groups.set(alert.table.id, [...(groups.get(alert.table.id) ?? []), alert]);
  return [...groups.values()];
}

/** One table's alerts as they are read: what has happened, and then what to do. */
export function textOf(group: Alert[]): string {
  return group
    .map(({ text }) => text)
    .reverse()
    .join(" ");
}

/** "0:45", or "23:59:30". */
export function timeUntil(dueAt: number): string {
  const seconds = Math.max(0, Math.ceil((dueAt - Date.now()) / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = [...(hours ? [hours] : []), minutes, seconds % 60];
  return parts.map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
}
