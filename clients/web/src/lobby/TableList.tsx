import { timestampDate } from "@bufbuild/protobuf/wkt";
import { NoticeKind, type Table, TableStatus } from "@cardhall/client";
import { useState } from "preact/hooks";
import { lobby, tables } from "../api/clients";
import { explain } from "../api/errors";
import { gameOf } from "../api/hall";
import { useAnswer, useBeat } from "../api/hooks";
import { notices, ofKind } from "../api/notices";
import { me, ownSeat } from "../api/session";
import { link } from "../page/route";
import { mediaQuery } from "../page/store";
import { language, t, tCount, tIn } from "../words/language";
import { seatNames } from "../words/text";
import { clockTerms } from "./terms";

const REFRESH_MS = 5000;
const MORE_ROWS = 30;
/** On a narrow screen the player's tables stand above the games. */
const wide = mediaQuery("(min-width: 900px)");

type List = (paging: {
  pageSize: number;
  pageToken: string;
}) => Promise<{ tables: Table[]; nextPageToken: string }>;

export async function firstOf(count: number, list: List): Promise<Table[]> {
  const found: Table[] = [];
  let pageToken = "";
  do {
    const page = await list({ pageSize: count - found.length, pageToken });
    found.push(...page.tables);
    pageToken = page.nextPageToken;
  } while (pageToken && found.length < count);
  return found;
}

/** The live ones first. They are shown even while the archive, which has the finished ones, is away. */
async function ownTables(count: number): Promise<Table[]> {
  const live = await firstOf(count, (paging) => tables.listMyTables({ ...paging, liveOnly: true }));
  const signal = AbortSignal.timeout(REFRESH_MS * 0.8);
  const all: List = (paging) => tables.listMyTables(paging, { signal });
  return live.length < count ? [...live, ...(await firstOf(count, all).catch(() => []))] : live;
}

function stateOf(table: Table): string {
  const seat = ownSeat(table);
  if (table.status === TableStatus.WAITING)
    return seat < 0 && table.creator !== me.value?.id ? tIn("a table", "Join") : tIn("a table", "Waiting");
  if (table.status === TableStatus.PLAYING) {
    if (seat < 0) return tIn("a table", "Watch");
    return table.seats[seat]!.away ? t("A bot plays for you") : tIn("a table", "Playing");
  }
  if (!table.startTime) return tIn("a table", "Closed");
  if (seat < 0 || !table.result?.winners.length) return tIn("a match", "Over");
  return table.result.winners.includes(seat) ? tIn("a match", "Won") : tIn("a match", "Lost");
}

function companyAt(table: Table): string {
  const own = ownSeat(table);
  const isTaken = table.seats.map(({ player, bot }) => Boolean(player ?? bot));
  const open = table.status === TableStatus.WAITING ? isTaken.filter((taken) => !taken).length : 0;
  const others = seatNames(table).filter((_, seat) => isTaken[seat] && seat !== own);
  return [...(open ? [tCount(open, "{count} open seat", "{count} open seats")] : []), ...others].join(", ");
}

function timeOf({ createTime }: Table, withSeconds = false): string {
  const time = timestampDate(createTime!);
  const day =
    time.toDateString() === new Date().toDateString() ? {} : ({ day: "numeric", month: "short" } as const);
  const second = withSeconds ? "2-digit" : undefined;
  return time.toLocaleString(language, { ...day, hour: "numeric", minute: "2-digit", second });
}

function Row({ table, time, isDue }: { table: Table; time: string; isDue: boolean }) {
  const details = [
    time,
    table.board && t("Tournament"),
    table.rematchOf && t("Rematch"),
    table.rated && t("Rated"),
    table.startTime && table.scores.join(" : "),
    ...(table.clock && !table.result ? clockTerms(table.clock) : []),
  ];
  return (
    <li>
      <a href={link("table", table.id)}>
        <span>
          <span class="block">
            <b>{gameOf(table.game).name}</b> <bdi class="quiet">{companyAt(table)}</bdi>
          </span>
          <small>{details.filter(Boolean).join(" · ")}</small>
        </span>
        <span class={isDue ? "badge due" : "badge"}>{isDue ? t("Your turn") : stateOf(table)}</span>
      </a>
    </li>
  );
}

interface Props {
  title: string;
  load: (count: number) => Promise<Table[]>;
  /** Tables that go to the top. */
  first?: Table[];
  /** Without it, an empty list is not shown. */
  empty?: string;
}

export function TableList({ title, load, first = [], empty }: Props) {
  const [more, setMore] = useState(0);
  const count = (wide.use() ? 6 : 3) + more;
  const turns = ofKind(notices.use(), NoticeKind.TURN_DUE).map(({ table }) => table!.id);
  const { value = [], error } = useAnswer(() => load(count + 1), [useBeat(REFRESH_MS), count]);
  const all = [...new Map([...first, ...value].map((table) => [table.id, table])).values()];
  const shown = all.slice(0, count);
  const minutes = shown.map((table) => timeOf(table));
  const sharesMinute = (row: number) => minutes.indexOf(minutes[row]!) !== minutes.lastIndexOf(minutes[row]!);
  if (!shown.length && !empty) return null;
  return (
    <section class="box" aria-label={title}>
      <h2>{title}</h2>
      {!shown.length && <p class="quiet">{error ? explain(error) : empty}</p>}
      <ul class="list">
        {shown.map((table, row) => (
          <Row
            key={table.id}
            table={table}
            time={timeOf(table, sharesMinute(row))}
            isDue={turns.includes(table.id)}
          />
        ))}
      </ul>
      <div class="buttons">
        {all.length > count && <button onClick={() => setMore(more + MORE_ROWS)}>{t("Show more")}</button>}
        {more > 0 && <button onClick={() => setMore(0)}>{t("Show fewer")}</button>}
      </div>
    </section>
  );
}

export function OwnTables() {
  const due = ofKind(notices.use(), NoticeKind.TURN_DUE).map(({ table }) => table!);
  return <TableList title={t("Your tables")} load={ownTables} first={due} />;
}

export function LiveTables() {
  const load = (count: number) => firstOf(count, lobby.listTables);
  return <TableList title={t("Live tables")} load={load} empty={t("No table is listed just now.")} />;
}
