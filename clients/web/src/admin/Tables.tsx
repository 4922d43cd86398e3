import { allPages, EndReason, Scope, type Table, TableStatus, Visibility } from "@cardhall/client";
import { useState } from "preact/hooks";
import { useAnswer } from "../api/hooks";
import { Form, Select, TextField } from "../page/controls";
import { go, link, type Route } from "../page/route";
import { AuditEntries } from "./Audit";
import { Act, Box, Facts, Paged, PlayerLink, Refusal, Rows, TableLink, useFresh } from "./parts";
import { chat, games, host, may } from "./session";
import { lengthOf, timeOf, wordOf } from "./words";

const STATUSES = [
  [TableStatus.UNSPECIFIED, "Any"],
  [TableStatus.WAITING, "Waiting"],
  [TableStatus.PLAYING, "Playing"],
] as const;
const IDLE_SECONDS = [
  [0, "Any time"],
  [60, "A minute"],
  [600, "10 minutes"],
  [3600, "An hour"],
  [86_400, "A day"],
] as const;

export function statusOf({ status, result }: Table): string {
  return wordOf(result ? EndReason[result.reason] : TableStatus[status]);
}

export function Seats({ table }: { table: Table }) {
  return (
    <>
      {table.seats.map(({ player, bot }, seat) => [
        seat > 0 && ", ",
        player ? <PlayerLink player={player} /> : <span class="quiet">{bot ? `${bot} bot` : "open"}</span>,
      ])}
    </>
  );
}

export function Abort({ table }: { table: Table }) {
  if (table.result || !may(Scope.MODERATION, Scope.TABLES)) return null;
  return (
    <Act label="Abort" question="Abort this table?" danger act={() => host.abortTable({ tableId: table.id })}>
      <p>
        It ends at once, and nobody wins. Its seats: <Seats table={table} />.
      </p>
    </Act>
  );
}

function LiveTables() {
  const [filter, setFilter] = useState({ game: "", status: TableStatus.UNSPECIFIED, idle: 0 });
  const [typedId, setTypedId] = useState("");
  const offered = useAnswer(() => allPages(games.listGames), []).value?.flatMap((page) => page.games) ?? [];
  const { game, status, idle } = filter;
  return (
    <>
      <h1>Tables</h1>
      <Box title="Live tables">
        <div class="fields">
          <Select
            label="Game"
            value={game}
            options={[["", "Any"], ...offered.map(({ id, name }) => [id, name] as const)]}
            onChange={(game) => setFilter({ ...filter, game })}
          />
          <Select
            label="Status"
            value={status}
            options={STATUSES}
            onChange={(status) => setFilter({ ...filter, status })}
          />
          <Select
            label="Idle for at least"
            value={idle}
            options={IDLE_SECONDS}
            onChange={(idle) => setFilter({ ...filter, idle })}
          />
          <Form onSubmit={() => go(link("tables", encodeURIComponent(typedId.trim())))}>
            <TextField label="Or open a table by its id" value={typedId} onChange={setTypedId} />
          </Form>
        </div>
        <Paged
          key={JSON.stringify(filter)}
          ask={(paging) =>
            host.listLiveTables({ ...paging, game, status, idleFor: { seconds: BigInt(idle) } })
          }
          items={(page) => page.tables}
          empty="No live table fits."
        >
          {(tables) => (
            <Rows
              heads={["Table", "Game", "Status", "Visibility", "Seats", "Idle for", ""]}
              rows={tables.map(({ table, idleFor }) => [
                table!.id,
                <TableLink id={table!.id} />,
                table!.game,
                statusOf(table!),
                wordOf(Visibility[table!.visibility]),
                <Seats table={table!} />,
                lengthOf(Number(idleFor?.seconds ?? 0)),
                <Abort table={table!} />,
              ])}
            />
          )}
        </Paged>
      </Box>
    </>
  );
}

function WholeChat({ tableId }: { tableId: string }) {
  return (
    <Box title="Chat">
      <Paged
        ask={(paging) => host.listChatLines({ ...paging, tableId })}
        items={(page) => page.lines}
        empty="Nothing has been said."
      >
        {(lines) => (
          <Rows
            heads={["Time", "Player", "Line", ""]}
            rows={lines.map(({ id: lineId, time, player, seat, text }) => [
              lineId,
              timeOf(time),
              [<PlayerLink player={player} />, seat === undefined && <small>watching</small>],
              <bdi>{text}</bdi>,
              may(Scope.MODERATION) && (
                <Act
                  label="Delete"
                  question="Delete this line?"
                  danger
                  act={() => chat.deleteLine({ tableId, lineId })}
                >
                  <bdi>{text}</bdi>
                </Act>
              ),
            ])}
          />
        )}
      </Paged>
    </Box>
  );
}

function OneTable({ tableId }: { tableId: string }) {
  const { value, error } = useFresh(() => host.listChatLines({ tableId, pageSize: 1 }));
  const table = value?.table;
  return (
    <>
      <h1>Table {tableId}</h1>
      <Refusal error={error} />
      {table && (
        <>
          <Box title="Settings and seats" action={<Abort table={table} />}>
            <Facts
              facts={{
                Game: table.game,
                Status: statusOf(table),
                Visibility: wordOf(Visibility[table.visibility]),
                Rated: table.rated ? "Yes" : "No",
                Seats: <Seats table={table} />,
                Scores: table.scores.join(", ") || "–",
                Created: timeOf(table.createTime),
                Ended: timeOf(table.endTime),
                Labels: table.labels.join(", ") || "–",
              }}
            />
          </Box>
          <WholeChat tableId={table.id} />
          {may(Scope.READ) && <AuditEntries filter={{ tableId: table.id }} />}
        </>
      )}
    </>
  );
}

export function TablesPage({ id }: Omit<Route, "page">) {
  return id ? <OneTable tableId={id} /> : <LiveTables />;
}
