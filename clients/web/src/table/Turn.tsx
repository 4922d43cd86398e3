// The prompt, the moves on offer and the hand. Which moves are legal, and why not, is the server's to say.
import {
  type Card,
  CardhallError,
  type Choice,
  type Game,
  type Phrase,
  type View,
  ZoneRole,
} from "@cardhall/client";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { tables } from "../api/clients";
import { explain } from "../api/errors";
import { useAction } from "../api/hooks";
import { CardChip } from "../cards/Chips";
import { offerFocus } from "../page/focus";
import { toast } from "../page/messages";
import { useSpeaker } from "../words/speaker";
import { capital } from "../words/text";
import { Citation, Words } from "../words/Words";
import { ChoiceLabel, Choices } from "./Choices";
import { Hand, type Standing } from "./Hand";
import { cardsIn } from "./zones";

export type Send = (move: string, turn: number) => Promise<void>;

/** What the player has done about one turn. */
interface Attempt {
  turn: number;
  sent?: boolean;
  chosen?: string;
  refusal?: Phrase;
  hint?: { choice: Choice; amount?: number };
}

export function Prompt({ view }: { view: View }) {
  const { names } = useSpeaker();
  if (view.toAct === undefined) return null;
  const own = view.toAct === view.seat;
  return (
    <>
      {own ? <b>Your turn: </b> : [<bdi>{names[view.toAct]}</bdi>, " is to "]}
      <Words phrase={view.prompt} within />
    </>
  );
}

/** Splits off the choices that take one card of the hand. The first of their verbs is the turn's chief one. */
function arrange(view: View, game: Game) {
  const held = cardsIn(view, ZoneRole.HAND, view.seat).map((card) => card.code);
  const byCard = view.choices.filter(
    ({ text, verb, cards }) => text === `${verb} ${cards[0]}` && held.includes(cards[0]!),
  );
  const cardVerbs = game.moves.flatMap((form) => /^(\w+) CARD$/.exec(form)?.[1] ?? []);
  const verbs = cardVerbs.filter((verb) => byCard.some((choice) => choice.verb === verb));
  // A card that can only be thrown away should not look like one that can be played.
  const isPlaying = cardsIn(view, ZoneRole.TRICK).length > 0 && cardVerbs.includes("play");
  return {
    verbs: isPlaying && verbs.length ? [...new Set(["play", ...verbs])] : verbs,
    fallback: cardVerbs.includes("play") ? "play" : cardVerbs[0],
    allowed: (code: string) => byCard.filter(({ cards }) => cards[0] === code).map(({ verb }) => verb),
    others: view.choices.filter((choice) => !byCard.includes(choice)),
  };
}

export function Turn({
  view,
  game,
  send,
  children,
}: {
  view: View;
  game: Game;
  send: Send;
  children?: ComponentChildren;
}) {
  const { turn } = view;
  const tableId = view.table!.id;
  const [stored, setAttempt] = useState<Attempt>({ turn });
  const attempt = stored.turn === turn ? stored : { turn };
  /** For an answer from the server. What is stored by then may be of an earlier turn, or of a later one. */
  const amend = (change: (now: Attempt) => Attempt) =>
    setAttempt((now) => (now.turn > turn ? now : change(now.turn === turn ? now : { turn })));
  const { chosen, refusal, hint } = attempt;
  const hinting = useAction();
  const root = useRef<HTMLDivElement>(null);
  const mayMove = view.choices.length > 0 && !attempt.sent;
  const { verbs, fallback, allowed, others } = arrange(view, game);
  const isAlternative = verbs.length > 0 && verbs[0] !== "play" && others.length > 0;
  const confirms = verbs.length > 1 || isAlternative; // where a tap alone would not say what is meant

  useLayoutEffect(() => {
    if (mayMove) offerFocus(root.current, chosen ? [".move"] : [".playable", ".open", ".move"], !!chosen);
  }, [turn, mayMove, chosen]);

  const play = (move: string, legal = true) => {
    if (legal) setAttempt({ turn, sent: true });
    send(move, turn).catch((error: unknown) => {
      const { phrase, reason } = error instanceof CardhallError ? error : {};
      amend((now) =>
        legal || (!now.sent && now.chosen === chosen) ? { turn, chosen, refusal: phrase } : now,
      );
      if (!phrase && reason !== "WRONG_TURN") toast.set(explain(error));
    });
  };
  const playCard = (verb: string, code: string) => play(`${verb} ${code}`, allowed(code).includes(verb));
  const onTap = ({ code }: Card) => {
    if (!mayMove) return;
    if (confirms) setAttempt({ turn, hint, chosen: code === chosen ? undefined : code });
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

  return (
    <div ref={root} class="turn" data-turn={turn} data-state={mayMove ? "asked" : "waiting"}>
      <div class={`prompt ${mayMove ? "yours" : ""}`}>
        <p>
          <span aria-live="polite">{view.toAct === view.seat && <Prompt key={turn} view={view} />}</span>
          {view.toAct !== view.seat && <Prompt view={view} />}
        </p>
        {children}
        {mayMove && view.table?.hints && (
          <button disabled={hinting.busy} onClick={() => hinting.run(askForHint)}>
            Hint
          </button>
        )}
      </div>
      <div class="advice" role="alert">
        {refusal ? (
          <p class="refusal">
            <Words phrase={refusal} />. <Citation phrase={refusal} />
          </p>
        ) : (
          hint && (
            <p class="hint">
              The bot suggests: <ChoiceLabel {...hint} />
            </p>
          )
        )}
      </div>
      <div key={turn} class="moves" role="group" aria-label="Your moves">
        {mayMove && !chosen && <Choices choices={others} play={play} />}
        {mayMove && !chosen && verbs.length > 0 && others.length > 0 && (
          <span>or pick a card{isAlternative && ` to ${verbs.join(" or ")}`}</span>
        )}
        {chosen &&
          verbs.map((verb) => (
            <button
              class={allowed(chosen).includes(verb) ? "move" : "barred"}
              onClick={() => playCard(verb, chosen)}
            >
              {capital(verb)} <CardChip code={chosen} />
            </button>
          ))}
        {chosen && <button onClick={() => setAttempt({ turn })}>Back</button>}
      </div>
      <Hand view={view} handling={{ standingOf, onTap, chosen, hinted: hint?.choice.cards[0] }} />
    </div>
  );
}
