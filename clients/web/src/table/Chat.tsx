import { type ChatLine, ChatMode, type Phrase, type Player } from "@cardhall/client";
import { useState } from "preact/hooks";
import { chat } from "../api/clients";
import { explain } from "../api/errors";
import { useAction, useStream } from "../api/hooks";
import { isMe, muted } from "../api/session";
import { Form } from "../page/controls";
import { Words } from "../words/Words";
import { Lines } from "./Log";
import type { Place } from "./useTable";

const MAX_LINES = 300;

/** Follows a table's chat, anew whenever the viewpoint changes. */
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
    [mode, viewpoint],
  );
  return { ...heard, refusal, place, mode };
}

export function Chat({ lines, phrases, refusal, place, mode }: ReturnType<typeof useChat>) {
  const [text, setText] = useState("");
  const { run, busy } = useAction();
  const silent = muted.use();
  const say = (line: { text?: string; phraseKey?: string }) => chat.say({ ...place, ...line });
  const mute = async ({ id }: Player, lift: boolean) => {
    await chat.mutePlayer({ playerId: id, lift });
    muted.set([...muted.value.filter((each) => each !== id), ...(lift ? [] : [id])]);
  };
  const send = async () => {
    await say({ text });
    setText((typed) => (typed.startsWith(text) ? typed.slice(text.length) : typed)); // they may have typed on
  };
  if (refusal) return <p class="quiet">{explain(refusal)}</p>;
  return (
    <>
      <Lines label="The chat" live>
        {lines.map(({ id, player, seat, text }) => {
          const isMuted = silent.includes(player?.id ?? "");
          return (
            <p key={id} class="line">
              <b>
                <bdi>{player?.name}</bdi>
              </b>
              {seat === undefined && <small> (watching)</small>} <bdi>{isMuted ? "…" : text}</bdi>
              {player?.id && !isMe(player) && (
                <button class="citation" onClick={() => run(() => mute(player, isMuted))}>
                  {isMuted ? "Unmute" : "Mute"}
                </button>
              )}
            </p>
          );
        })}
      </Lines>
      <div class="phrases">
        {phrases.map((phrase) => (
          <button onClick={() => run(() => say({ phraseKey: phrase.key }))}>
            <Words phrase={phrase} />
          </button>
        ))}
      </div>
      {mode !== ChatMode.PHRASES && (
        <Form class="say" onSubmit={() => !busy && text.trim() && run(send)}>
          <input
            aria-label="Say something"
            maxLength={500}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button>Send</button>
        </Form>
      )}
    </>
  );
}
