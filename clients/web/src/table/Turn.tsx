// The prompt, the moves on offer and the hand. Which moves are legal, and why not, is the server's to say.
import { type Card, CardhallError, type Game, type Phrase, type View } from "@cardhall/client";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { online, tables } from "../api/clients";
import { explain } from "../api/errors";
import { useAction } from "../api/hooks";
import { offerFocus } from "../page/focus";
import { toast } from "../page/messages";
import { t, tRich } from "../words/language";
import { Citation, Words } from "../words/Words";
import { ChoiceLabel, type Pick } from "./ChoiceLabel";
import { Choices, MoveButton } from "./Choices";
import { ConfirmMove, Explain } from "./Explanations";
import { Hand, type Standing } from "./Hand";
import { formOf, offersOf } from "./offers";
import { Prompt } from "./Prompt";

export type Send = (move: string, turn: number) => Promise<void>;

/** What the player has done about one turn. */
interface Attempt {
  turn: number;
  /** A card whose use is still to be picked. */
  chosen?: string;
  /** A move that waits for the player's word, and one that is on its way. */
  unconfirmed?: Pick;
  sent?: Pick;
  refusal?: Phrase;
  hint?: Pick;
}

interface Props {
  view: View;
  game: Game;
  send: Send;
  children?: ComponentChildren;
}

function withCard(verb: string, code: string): Pick {
  return { choice: { text: `${verb} ${code}`, verb, cards: [code] } };
}

function Advice({ attempt: { refusal, hint, sent }, mayMove }: { attempt: Attempt; mayMove: boolean }) {
  if (!online.use() && (sent || mayMove)) {
    return (
      <p class="hint">
        {sent
          ? t("You are offline. Your move will be sent as soon as you are back.")
          : t("You are offline. A move that you make now is sent as soon as you are back.")}
      </p>
    );
  }
  if (refusal) {
    return (
      <p class="refusal">
        <Words phrase={refusal} />. <Citation phrase={refusal} />
      </p>
    );
  }
  return hint && <p class="hint">{tRich("The bot suggests: {move}", { move: <ChoiceLabel {...hint} /> })}</p>;
}

export function Turn({ view, game, send, children }: Props) {
  const { turn } = view;
  const tableId = view.table!.id;
  const [stored, setAttempt] = useState<Attempt>({ turn });
  const attempt = stored.turn === turn ? stored : { turn };
  /** For an answer from the server. What is stored by then may be of an earlier turn, or of a later one. */
  const amend = (change: (now: Attempt) => Attempt) =>
    setAttempt((now) => (now.turn > turn ? now : change(now.turn === turn ? now : { turn })));
  const { chosen, unconfirmed, sent, hint } = attempt;
  const hinting = useAction();
  const root = useRef<HTMLDivElement>(null);
  const mayMove = view.choices.length > 0 && !sent;
  const { verbs, fallback, allowed, others } = offersOf(view, game);
  const isAlternative = verbs.length > 0 && verbs[0] !== "play" && others.length > 0;
  const asksForUse = verbs.length > 1 || isAlternative; // where a tap alone would not say what is meant

  useLayoutEffect(() => {
    if (mayMove) offerFocus(root.current, chosen ? [".move"] : [".playable", ".open", ".move"], !!chosen);
  }, [turn, mayMove, chosen]);

  /** An illegal move is sent too, to learn why not. */
  const submit = (pick: Pick, legal = true) => {
    if (legal) setAttempt({ turn, sent: pick });
    send([pick.choice.text, pick.amount].join(" ").trim(), turn).catch((error: unknown) => {
      const { phrase, reason } = error instanceof CardhallError ? error : {};
      amend((now) =>
        legal || (!now.sent && now.chosen === chosen) ? { turn, chosen, refusal: phrase } : now,
      );
      if (!phrase && reason !== "WRONG_TURN") toast.set(explain(error));
    });
  };
  const play = (pick: Pick) =>
    formOf(game, pick.choice)?.highStakes ? setAttempt({ ...attempt, unconfirmed: pick }) : submit(pick);
  const playCard = (verb: string, code: string) =>
    allowed(code).includes(verb) ? play(withCard(verb, code)) : submit(withCard(verb, code), false);
  const onTap = ({ code }: Card) => {
    if (!mayMove) return;
    if (asksForUse) setAttempt({ turn, hint, chosen: code === chosen ? undefined : code });
    else if (fallback) playCard(verbs[0] ?? fallback, code);
  };
  const standingOf = ({ code }: Card): Standing => {
    if (!mayMove || !verbs.length) return "idle";
    return allowed(code).includes(verbs[0]!) ? "playable" : allowed(code).length ? "open" : "barred";
  };
  const askForHint = async () => {
    const move = (await tables.getHints({ tableId })).hints[0]?.move ?? "";
    const amount = Number(move.split(" ").at(-1));
    const choice = view.choices.find(
      ({ text, amount: range }) => move === (range ? `${text} ${amount}` : text),
    );
    const found = choice && { choice, amount: choice.amount && amount };
    amend((now) => (now.sent ? now : { ...now, refusal: undefined, hint: found }));
  };

  const raised = chosen ?? sent?.choice.cards?.[0];
  return (
    <div ref={root} class="turn" data-turn={turn} data-state={mayMove ? "asked" : "waiting"}>
      <div class={`prompt ${mayMove ? "yours" : ""}`}>
        <p>
          <span aria-live="polite">{view.toAct === view.seat && <Prompt key={turn} view={view} />}</span>
          {view.toAct !== view.seat && <Prompt view={view} />}
        </p>
        {children}
        {mayMove && view.table?.hints && (
          <button aria-disabled={hinting.busy} onClick={() => hinting.busy || hinting.run(askForHint)}>
            {t("Hint")}
          </button>
        )}
        {mayMove && <Explain choices={view.choices} />}
      </div>
      <div class="advice" role="alert">
        <Advice attempt={attempt} mayMove={mayMove} />
      </div>
      <div key={turn} class="moves" role="group" aria-label={t("Your moves")}>
        {mayMove && !chosen && <Choices choices={others} play={play} />}
        {mayMove && !chosen && verbs.length > 0 && others.length > 0 && <span>{t("or pick a card")}</span>}
        {chosen &&
          verbs.map((verb) => (
            <MoveButton
              pick={withCard(verb, chosen)}
              barred={!allowed(chosen).includes(verb)}
              play={() => playCard(verb, chosen)}
            />
          ))}
        {chosen && <button onClick={() => setAttempt({ turn })}>{t("Back")}</button>}
      </div>
      <Hand view={view} handling={{ standingOf, onTap, chosen: raised, hinted: hint?.choice.cards?.[0] }} />
      {unconfirmed && (
        <ConfirmMove
          pick={unconfirmed}
          onConfirm={() => submit(unconfirmed)}
          onClose={() => amend((now) => ({ ...now, unconfirmed: undefined }))}
        />
      )}
    </div>
  );
}
