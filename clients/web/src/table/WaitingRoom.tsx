import type { Seat, Table } from "@cardhall/client";
import { useState } from "preact/hooks";
import { lobby, tables } from "../api/clients";
import { gameOf } from "../api/hall";
import { useAction, useAnswer } from "../api/hooks";
import { sitDown } from "../api/seating";
import { isMe, me, rename } from "../api/session";
import { termsOf } from "../lobby/terms";
import { ShareLink, TextField } from "../page/controls";
import { go, link, wholeLink } from "../page/route";

function occupant({ player, bot, reservedFor }: Seat): string {
  if (player) return player.name;
  if (bot) return `Bot (${bot})`;
  return reservedFor ? `Kept for ${reservedFor.name}` : "Open";
}

export function WaitingRoom({ table, code, onSeated }: { table: Table; code: string; onSeated: () => void }) {
  const [name, setName] = useState(me.value?.name ?? "");
  const { run, busy } = useAction();
  const tableId = table.id;
  const game = gameOf(table.game);
  const seated = table.seats.some((seat) => isMe(seat.player));
  const isHost = seated || table.creator === me.value?.id;
  const own = useAnswer(async () => (isHost ? lobby.getTable({ tableId }) : undefined), [isHost]);
  const sit = async (seat?: number) => {
    await rename(name);
    await sitDown(table, code, seat);
    onSeated();
  };
  return (
    <main class="page narrow">
      <h1>{game.name}</h1>
      <p class="lead">{game.about}</p>
      <p class="quiet">{termsOf(table).join(" · ")}</p>
      <section class="box stack">
        <h2>{seated ? "Waiting for players" : "Take a seat"}</h2>
        {!seated && <TextField label="Your name" value={name} onChange={setName} />}
        <ol class="list" aria-live="polite">
          {table.seats.map((seat, number) => {
            const open = !seat.player && !seat.bot;
            const mayTake = open && !seated && (!seat.reservedFor || isMe(seat.reservedFor));
            const partnered = table.seats.filter((other) => other.side === seat.side).length > 1;
            return (
              <li>
                <span class={open ? "quiet" : ""}>
                  <bdi>{occupant(seat)}</bdi>
                  {isMe(seat.player) && " (you)"}
                  {partnered && <small> side {(seat.side ?? 0) + 1}</small>}
                </span>
                {mayTake && (
                  <button class="primary" disabled={busy} onClick={() => run(() => sit(number))}>
                    Sit here
                  </button>
                )}
                {open && isHost && !table.rated && (
                  <button onClick={() => run(() => lobby.seatBot({ tableId, seat: number }))}>
                    Seat a bot
                  </button>
                )}
              </li>
            );
          })}
        </ol>
        <ShareLink
          label="Invitation link"
          url={wholeLink(link("table", tableId, { code: code || (own.value?.invitationCode ?? "") }))}
        />
        {seated && (
          <button onClick={() => run(() => tables.leaveTable({ tableId }).then(() => go("#/")))}>
            Leave
          </button>
        )}
      </section>
    </main>
  );
}
