import { ChatMode, type Seat, type Table } from "@cardhall/client";
import { lobby, tables } from "../api/clients";
import { botName, gameOf } from "../api/hall";
import { useAction, useAnswer } from "../api/hooks";
import { sitDown } from "../api/seating";
import { isMe, me, ownSeat } from "../api/session";
import { BotChoice, chosenBot } from "../lobby/BotChoice";
import { termsOf } from "../lobby/terms";
import { Confirmed, ShareLink } from "../page/controls";
import { OtherPlayers } from "../moderation/Players";
import { NameField, useName } from "../page/NameField";
import { go, link, wholeLink } from "../page/route";
import { t, tIn, tRich } from "../words/language";
import { seatNames } from "../words/text";
import { Chat, useChat } from "./Chat";

function Occupant({ seat: { player, bot, reservedFor }, name }: { seat: Seat; name: string }) {
  if (player)
    return isMe(player) ? <>{tRich("{name} (you)", { name: <bdi>{name}</bdi> })}</> : <bdi>{name}</bdi>;
  if (bot) return <>{botName(bot)}</>;
  return (
    <span class="quiet">
      {reservedFor
        ? tRich("Kept for {name}", { name: <bdi>{reservedFor.name}</bdi> })
        : tIn("a seat", "Open")}
    </span>
  );
}

/** The creator cannot just leave, since nobody else could close the table. */
function WayOut({ table }: { table: Table }) {
  const { run, busy } = useAction();
  const tableId = table.id;
  const leaveBy = (call: (request: { tableId: string }) => Promise<unknown>) => () =>
    run(() => call({ tableId }).then(() => go("#/")));
  if (table.creator === me.value?.id) {
    const [label, close] = [t("Close the table"), leaveBy(lobby.closeTable)];
    return table.seats.some(({ player }) => player && !isMe(player)) ? (
      <Confirmed
        label={label}
        question={t("Close the table for everyone who is waiting?")}
        onConfirm={close}
      />
    ) : (
      <button disabled={busy} onClick={close}>
        {label}
      </button>
    );
  }
  if (ownSeat(table) >= 0)
    return (
      <button disabled={busy} onClick={leaveBy(tables.leaveTable)}>
        {t("Leave")}
      </button>
    );
  if (!table.seats.some(({ reservedFor }) => isMe(reservedFor))) return null;
  return (
    <button disabled={busy} onClick={leaveBy(lobby.declineInvitation)}>
      {t("Decline")}
    </button>
  );
}

interface Props {
  table: Table;
  code: string;
  /** The view's `connected`. */
  connected: number[];
  onSeated: () => void;
}

export function WaitingRoom({ table, code, connected, onSeated }: Props) {
  const name = useName();
  const { run, busy } = useAction();
  const tableId = table.id;
  const game = gameOf(table.game);
  const names = seatNames(table);
  const seated = ownSeat(table) >= 0;
  const isHost = seated || table.creator === me.value?.id;
  const hasKeptSeat = table.seats.some(({ reservedFor }) => isMe(reservedFor));
  const own = useAnswer(async () => (isHost ? lobby.getTable({ tableId }) : undefined), [isHost]);
  const talk = useChat({ tableId, invitationCode: code }, table.chat, String(seated));
  const sit = async (seat: number) => {
    await name.save();
    await sitDown(table, code, seat);
    onSeated();
  };
  return (
    <main class="page waiting">
      <h1>{game.name}</h1>
      <p class="lead">{game.about}</p>
      <p class="quiet">{termsOf(table).join(" · ")}</p>
      <div class="columns">
        <section class="box stack">
          <h2>{seated ? t("Waiting for players") : t("Take a seat")}</h2>
          <NameField {...name} />
          <div aria-live="polite">
            <ol class="list">
              {table.seats.map((seat, number) => {
                const open = !seat.player && !seat.bot;
                const mayTake = open && !seated && (hasKeptSeat ? isMe(seat.reservedFor) : !seat.reservedFor);
                const partnered = table.seats.filter((other) => other.side === seat.side).length > 1;
                const isGone = seat.player && !isMe(seat.player) && !connected.includes(number);
                return (
                  <li>
                    <span>
                      <Occupant seat={seat} name={names[number]!} />
                      {partnered && <small> · {t("Side {number}", { number: (seat.side ?? 0) + 1 })}</small>}
                      {isGone && <small> · {t("Not at the table just now")}</small>}
                    </span>
                    {mayTake && (
                      <button class="primary" disabled={busy} onClick={() => run(() => sit(number))}>
                        {t("Sit here")}
                      </button>
                    )}
                    {open && isHost && !table.rated && (
                      <button
                        disabled={busy}
                        onClick={() => run(() => lobby.seatBot({ tableId, seat: number, bot: chosenBot() }))}
                      >
                        {t("Seat a bot")}
                      </button>
                    )}
                  </li>
                );
              })}
            </ol>
            {table.declined.map(({ id, name }) => (
              <p key={id} class="hint">
                {tRich("{name} has declined.", { name: <bdi>{name}</bdi> })}
              </p>
            ))}
          </div>
          <ShareLink
            label={t("Invitation link")}
            url={wholeLink(link("table", tableId, { code: code || (own.value?.invitationCode ?? "") }))}
          />
          {isHost && (table.rated ? <p class="quiet">{t("A rated match takes no bots.")}</p> : <BotChoice />)}
          <OtherPlayers table={table} place={{ tableId, invitationCode: code }} />
          <WayOut table={table} />
        </section>
        {table.chat !== ChatMode.OFF && (
          <section class="box waiting-chat">
            <h2>{t("Chat")}</h2>
            <Chat {...talk} table={table} />
          </section>
        )}
      </div>
    </main>
  );
}
