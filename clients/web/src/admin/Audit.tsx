import type { AuditEntry } from "@cardhall/client";
import { useState } from "preact/hooks";
import { Form, TextField } from "../page/controls";
import { go, link, type Route } from "../page/route";
import { Box, Paged, PlayerLink, Rows, TableLink } from "./parts";
import { host } from "./session";
import { keyName, timeOf } from "./words";

const HOST_KEY = keyName("");

function Details({ entry: { details, tournamentId } }: { entry: AuditEntry }) {
  return Object.entries({ ...details, ...(tournamentId && { tournament: tournamentId }) })
    .sort()
    .map(([name, value]) => (
      <div>
        <span class="quiet">{name}</span> <bdi>{value}</bdi>
      </div>
    ));
}

interface Filter {
  playerId?: string;
  tableId?: string;
  key?: string;
  method?: string;
}

export function AuditEntries({ filter }: { filter: Filter }) {
  return (
    <Box title="Changes by the host">
      <Paged
        ask={(paging) => host.listAuditEntries({ ...paging, ...filter })}
        items={(page) => page.entries}
        empty="There are no such changes."
      >
        {(entries) => (
          <Rows
            heads={["When", "Who", "What", "To whom", "Details"]}
            rows={entries.map((entry) => [
              entry.id,
              timeOf(entry.time),
              [
                <a href={link("audit", "", { key: keyName(entry.key) })}>{keyName(entry.key)}</a>,
                <small>{entry.address}</small>,
              ],
              [
                <a href={link("audit", "", { call: entry.method })}>{entry.method}</a>,
                entry.inDoubt && <small>May not have taken effect</small>,
              ],
              [<PlayerLink player={entry.player} />, " ", <TableLink id={entry.tableId} />],
              <Details entry={entry} />,
            ])}
          />
        )}
      </Paged>
    </Box>
  );
}

export function AuditPage({ query }: Omit<Route, "page">) {
  const asked = { key: query.get("key")?.trim() ?? "", call: query.get("call") ?? "" };
  const [typed, setTyped] = useState(asked);
  const key = asked.key.toLowerCase() === HOST_KEY ? "" : asked.key || undefined;
  return (
    <>
      <h1>Audit trail</h1>
      <Form class="fields filter" onSubmit={() => go(link("audit", "", typed))}>
        <TextField label="Key" value={typed.key} onChange={(key) => setTyped({ ...typed, key })} />
        <TextField
          label="Call, such as BanPlayer"
          value={typed.call}
          onChange={(call) => setTyped({ ...typed, call })}
        />
        <button>Filter</button>
      </Form>
      <AuditEntries filter={{ key, method: asked.call }} />
    </>
  );
}
