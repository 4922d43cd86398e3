import { type PlayerDetails, Scope } from "@cardhall/client";
import { useState } from "preact/hooks";
import { downloadData } from "../api/download";
import { Form, TextField } from "../page/controls";
import { go, link, type Route } from "../page/route";
import { AuditEntries } from "./Audit";
import { Act, Box, Facts, Paged, PlayerLink, Refusal, Rows, TableLink, useFresh } from "./parts";
import { Reports } from "./Reports";
import { Impose, Lift, Standing, Terms } from "./Sanctions";
import { host, may, moderation, ratings, refresh } from "./session";
import { Abort, Seats, statusOf } from "./Tables";
import { timeOf } from "./words";

const { MODERATION, PLAYERS, READ, TABLES } = Scope;

function Search({ query }: { query: string }) {
  const [typed, setTyped] = useState(query);
  return (
    <>
      <h1>Players</h1>
      <Box title="Find a player">
        <Form
          class="share"
          onSubmit={() => (typed === query ? refresh() : go(link("players", "", { q: typed })))}
        >
          <TextField
            label="A name or its start, a player's id, or your own id for the user"
            maxLength={256}
            value={typed}
            onChange={setTyped}
          />
          <button class="primary">Find</button>
        </Form>
        {query.trim() && (
          <Paged
            ask={(paging) => host.findPlayers({ ...paging, query })}
            items={(page) => page.players}
            empty="No player fits."
          >
            {(players) => (
              <Rows
                heads={["Name", "Id", "User", "Since", "Standing"]}
                rows={players.map((player) => [
                  player.id,
                  <PlayerLink player={player} />,
                  <span class="id">{player.id}</span>,
                  <bdi>{player.userId || "–"}</bdi>,
                  timeOf(player.createTime),
                  <Standing player={player} />,
                ])}
              />
            )}
          </Paged>
        )}
      </Box>
    </>
  );
}

function Actions({ player }: { player: PlayerDetails }) {
  const [name, setName] = useState(player.name);
  const playerId = player.id;
  return (
    <div class="buttons">
      {(["ban", "silence"] as const).map((kind) => [
        <Impose {...{ kind, player }} />,
        <Lift {...{ kind, player }} />,
      ])}
      {may(MODERATION, PLAYERS) && !player.deleted && (
        <Act label="Rename" question="Rename this player?" act={() => host.renamePlayer({ playerId, name })}>
          <TextField label="New name" value={name} onChange={setName} />
        </Act>
      )}
      {may(READ, PLAYERS) && (
        <Act label="Download" question="Download their data?" act={() => downloadData(moderation, playerId)}>
          <p>Your copy also says who has reported them, so do not pass it on as it is.</p>
        </Act>
      )}
    </div>
  );
}

/** Without an archive there are no statistics, but there are ratings. */
function Results({ playerId }: { playerId: string }) {
  const rated = useFresh(() => ratings.getRatings({ playerId }));
  const totals = useFresh(() => ratings.getStatistics({ playerId })).value?.statistics ?? [];
  const games = new Set([...totals, ...(rated.value?.ratings ?? [])].map(({ game }) => game));
  return (
    <Box title="Results">
      <Refusal error={rated.error} />
      {games.size ? (
        <Rows
          heads={["Game", "Matches", "Wins", "Rating"]}
          rows={[...games].map((game) => {
            const rating = rated.value?.ratings.find((each) => each.game === game);
            const counted = totals.find((each) => each.game === game) ?? rating;
            return [game, game, counted?.matches, counted?.wins, rating?.rating ?? "–"];
          })}
        />
      ) : (
        <p class="quiet">They have no results.</p>
      )}
    </Box>
  );
}

function TheirTables({ playerId }: { playerId: string }) {
  return (
    <Box title="Tables">
      <Paged
        ask={(paging) => host.listPlayerTables({ ...paging, playerId })}
        items={(page) => page.tables}
        empty="They have no tables."
      >
        {(tables) => (
          <Rows
            heads={["Table", "Game", "Status", "Seats", "Created", ""]}
            rows={tables.map((table) => [
              table.id,
              <TableLink id={table.id} />,
              table.game,
              statusOf(table),
              <Seats table={table} />,
              timeOf(table.createTime),
              <Abort table={table} />,
            ])}
          />
        )}
      </Paged>
    </Box>
  );
}

function OnePlayer({ playerId }: { playerId: string }) {
  const { value, error } = useFresh(() => host.getPlayer({ playerId }));
  const player = value?.player;
  if (!player) return <Refusal error={error} />;
  return (
    <>
      <h1>
        <bdi>{player.name}</bdi>
      </h1>
      <Refusal error={error} />
      <Box title="Standing" action={<Standing player={player} />}>
        <Facts
          facts={{
            Id: <span class="id">{player.id}</span>,
            User: <bdi>{player.userId || (player.deleted ? "–" : "A guest")}</bdi>,
            Since: timeOf(player.createTime),
            Ban: <Terms sanction={player.ban} />,
            Silence: <Terms sanction={player.silence} />,
          }}
        />
        <Actions player={player} />
      </Box>
      {may(READ, MODERATION) && (
        <Box title="Reports about them">
          <Reports filter={{ playerId }} />
        </Box>
      )}
      {may(READ, PLAYERS, TABLES) && !player.deleted && <Results playerId={playerId} />}
      {may(READ, MODERATION, TABLES) && <TheirTables playerId={playerId} />}
      {may(READ) && <AuditEntries filter={{ playerId }} />}
    </>
  );
}

export function PlayersPage({ id, query }: Omit<Route, "page">) {
  return id ? <OnePlayer playerId={id} /> : <Search query={query.get("q") ?? ""} />;
}
