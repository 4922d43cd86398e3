import { type Game, NoticeKind, type Table, TableStatus } from "@cardhall/client";
import { lobby, tables } from "../api/clients";
import { gameOf, hall } from "../api/hall";
import { useAnswer, useBeat } from "../api/hooks";
import { isMe } from "../api/session";
import { link } from "../page/route";
import { useTitle } from "../page/title";
import { visited } from "../tournament/useTournament";
import { seatNames } from "../words/text";
import { Invitations, useNotices } from "./Invitations";

const REFRESH_MS = 5000;

function playersOf({ seatCounts }: Game): string {
  const [least = 0, most = 0] = [seatCounts[0], seatCounts.at(-1)];
  const isRange = seatCounts.length > 2 && most - least + 1 === seatCounts.length;
  return `${isRange ? `${least} to ${most}` : seatCounts.join(" or ")} players`;
}

function stateOf(table: Table, turns: string[]): string {
  const seat = table.seats.findIndex(({ player }) => isMe(player));
  if (table.status === TableStatus.WAITING) return seat < 0 ? "Join" : "Waiting";
  if (table.status === TableStatus.FINISHED) return table.result?.winners.includes(seat) ? "Won" : "Over";
  return turns.includes(table.id) ? "Your turn" : seat < 0 ? "Watch" : "Playing";
}

function TableList(props: { title: string; tables: Table[]; turns: string[]; empty: string }) {
  return (
    <section class="box" aria-label={props.title}>
      <h2>{props.title}</h2>
      {!props.tables.length && <p class="quiet">{props.empty}</p>}
      <ul class="list">
        {props.tables.map((table) => (
          <li key={table.id}>
            <a href={link("table", table.id)}>
              <span>
                <b>{gameOf(table.game).name}</b>
                <small>
                  {seatNames(table)
                    .filter((_, seat) => table.seats[seat]?.player ?? table.seats[seat]?.bot)
                    .join(", ")}
                </small>
              </span>
              <span class={props.turns.includes(table.id) ? "badge due" : "badge"}>
                {stateOf(table, props.turns)}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

async function ownTables(): Promise<Table[]> {
  const [live, latest] = await Promise.all([
    tables.listMyTables({ liveOnly: true, pageSize: 30 }),
    tables.listMyTables({ pageSize: 8 }),
  ]);
  const isOver = (table: Table) => !live.tables.some(({ id }) => id === table.id);
  return [...live.tables, ...latest.tables.filter(isOver).slice(0, 4)];
}

export function Lobby() {
  useTitle("Lobby");
  const beat = useBeat(REFRESH_MS);
  const notices = useNotices();
  const turns = notices.flatMap(({ kind, table }) => (kind === NoticeKind.TURN_DUE ? [table!.id] : []));
  const own = useAnswer(ownTables, [beat]).value ?? [];
  const open = useAnswer(() => lobby.listTables({ pageSize: 20 }), [beat]).value?.tables ?? [];
  return (
    <main class="page">
      <h1>Pick a game</h1>
      <p class="lead">Play against bots, friends or whoever is here. There is nothing to sign up for.</p>
      <Invitations notices={notices} />
      <div class="columns lobby">
        {own.length > 0 && <TableList title="Your tables" tables={own} turns={turns} empty="" />}
        <ul class="games">
          {hall.games.map((game) => (
            <li>
              <a class="box" href={link("game", game.id)}>
                <b>{game.name}</b>
                <small>{playersOf(game)}</small>
                <span>{game.about}</span>
              </a>
            </li>
          ))}
        </ul>
        <div class="stack">
          <TableList title="Live tables" tables={open} turns={turns} empty="No table is listed just now." />
          <section class="box stack">
            <h2>Tournaments and records</h2>
            {visited.use().length > 0 && (
              <ul class="list">
                {visited.value.map(({ id, name }) => (
                  <li>
                    <a href={link("tournament", id)}>{name}</a>
                  </li>
                ))}
              </ul>
            )}
            <div class="buttons">
              <a class="button" href={link("tournament")}>
                Host a club evening
              </a>
              <a class="button" href={link("replay")}>
                Open a record
              </a>
            </div>
          </section>
        </div>
      </div>
    </main>
  );
}
