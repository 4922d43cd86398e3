import { type ChatLine, ChatMode, type Phrase, type Table } from "@cardhall/client";
import { useState } from "preact/hooks";
import { chat } from "../api/clients";
import { explain } from "../api/errors";
import { hall, isOpen } from "../api/hall";
import { useAction, useStream } from "../api/hooks";
import { drafts, say, sending, setDraft } from "../api/saying";
import { isMe, me, muted, ownSeat, setMuted } from "../api/session";
import { blocked } from "../moderation/blocks";
import { reporting } from "../moderation/ReportDialog";
import { Form } from "../page/controls";
import { MutedPlayers } from "../page/MutedPlayers";
import { t } from "../words/language";
import { seatNames } from "../words/text";
import { Lines } from "./Log";
import type { Place } from "./useTable";

const MAX_LINES = 300;

/** Follows a table's chat, anew whenever the viewpoint or the muted or blocked players change. */
export function useChat(place: Place, mode: ChatMode, viewpoint: string) {
  const [heard, setHeard] = useState({ lines: [] as ChatLine[], phrases: [] as Phrase[] });
  const refusal = useStream(
    async (signal) => {
      if (mode === ChatMode.OFF) return;
      for await (const { lines, deleted, reset, phrases } of chat.watchChat(place, { signal })) {
        setHeard((old) => ({
          lines: [...(reset ? [] : old.lines), ...lines]
            .filter(({ id }) => !deleted.includes(id))
            .slice(-MAX_LINES),
          phrases: reset ? phrases : old.phrases,
        }));
      }
    },
    [mode, viewpoint, muted.use(), blocked.use()],
  );
  return { ...heard, refusal, place, mode };
}

/** By player, a name that no other speaker has. Those with a seat are called as they are at the table. */
function speakersOf(lines: ChatLine[], table: Table): Map<string, string> {
  const names = new Map<string, string>();
  if (table)
    seatNames(table).forEach((name, seat) => names.set(table.seats[seat]!.player?.id ?? `${seat}`, name));
  const latest = new Map(
    lines.map(({ player }) => [player!.id, isMe(player) ? me.value!.name : player!.name]),
  );
  for (const [id, name] of latest) {
    if (names.has(id)) continue;
    const taken = [...names.values(), ...table.seats.map(({ player }) => player?.name)];
    let [free, number] = [name, 1];
    while (taken.includes(free)) free = `${name} ${++number}`;
    names.set(id, free);
  }
  return names;
}

function wordsOf(key: string, english: string): string {
  return hall.sentences.get(key)?.text ?? english;
}

function Line({ line, place, name }: { line: ChatLine; place: Place; name?: string }) {
  const { player, seat, text, phraseKey } = line;
  const { run } = useAction();
  return (
    <p class="line">
      <b class={isMe(player) ? "own" : ""}>
        <bdi>{name}</bdi>
      </b>
      {seat === undefined && <small> {t("(watching)")}</small>} <bdi>{wordsOf(phraseKey, text)}</bdi>
      {!isMe(player) && isOpen("ReportPlayer") && (
        <button class="citation" onClick={() => reporting.set({ player: player!, place, line })}>
          {t("Report")}
        </button>
      )}
      {!isMe(player) && (
        <button class="citation" onClick={() => run(() => setMuted(player!, true))}>
          {t("Mute")}
        </button>
      )}
    </p>
  );
}

function Draft({ place }: { place: Place }) {
  const text = drafts.use()[place.tableId] ?? "";
  const send = () => {
    const typed = drafts.value[place.tableId]?.trim();
    setDraft(place.tableId, "");
    if (typed) say(place, typed);
  };
  return (
    <Form class="say" onSubmit={send}>
      <input
        aria-label={t("Say something")}
        placeholder={t("Say something")}
        maxLength={500}
        value={text}
        onInput={(event) => setDraft(place.tableId, event.currentTarget.value)}
      />
      <button>{t("Send")}</button>
    </Form>
  );
}

export function Chat(props: ReturnType<typeof useChat> & { table: Table }) {
  const { lines, phrases, refusal, place, mode, table } = props;
  const names = speakersOf(lines, table);
  const unsent = sending.use().filter(({ tableId }) => tableId === place.tableId);
  if (refusal) return <p class="quiet">{explain(refusal)}</p>;
  return (
    <>
      <Lines label={t("The chat")} live>
        {lines.map((line) => (
          <Line key={line.id} line={line} place={place} name={names.get(line.player!.id)} />
        ))}
        {unsent.map(({ text }) => (
          <p class="quiet" aria-hidden="true">
            <bdi>{text}</bdi> <small>{t("(sending)")}</small>
          </p>
        ))}
      </Lines>
      <MutedPlayers
        open={muted.value.some(({ id }) => table.seats.some(({ player }) => player?.id === id))}
      />
      {table && !table.result && ownSeat(table) < 0 && (
        <small class="chat-note">
          {t("You have no seat, so the players will read your lines only after the match.")}
        </small>
      )}
      <div class="phrases">
        {phrases.map(({ key, text }) => (
          <button onClick={() => say(place, wordsOf(key, text), key)}>{wordsOf(key, text)}</button>
        ))}
      </div>
      {mode !== ChatMode.PHRASES && <Draft place={place} />}
    </>
  );
}
