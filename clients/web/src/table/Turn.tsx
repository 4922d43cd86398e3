// The prompt, the moves on offer and the hand. Which moves are legal, and why not, is the server's to say.
import { CardhallError, type Game, type Phrase, type View } from "@cardhall/client";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { online, tables } from "../api/clients";
import { explain } from "../api/errors";
import { useAction } from "../api/hooks";
import { offerFocus } from "../page/focus";
import { toast } from "../page/messages";
import { t, tRich } from "../words/language";
import { Citation, Words } from "../words/Words";
import { fitting } from "./building";
import { ChoiceLabel, type Pick } from "./ChoiceLabel";
import { AmountSlider, Choices, MoveButton } from "./Choices";
import { ConfirmMove, Explain } from "./Explanations";
import { Hand } from "./Hand";
import { formOf, offersOf } from "./offers";
import { Prompt } from "./Prompt";
import { type Handling, type Spot, type Standing, tableHandling } from "./spots";

/** When the picked cards leave no more moves than this, all are offered, finished or not. */
const FEW_BUILDS = 4;

export type Send = (move: string, turn: number) => Promise<void>;

/** What the player has done about one turn. */
interface Attempt {
  turn: number;
  /** The cards of a move that is being built, or a card whose use is still to be picked. */
  picked?: Spot[];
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
  const { picked = [], unconfirmed, sent, hint } = attempt;
  const isPicking = picked.length > 0 && !sent;
  const chosen = isPicking && picked.length === 1 && picked[0]!.inHand ? picked[0]!.code : undefined;
  const hinting = useAction();
  const root = useRef<HTMLDivElement>(null);
  const mayMove = view.choices.length > 0 && !sent;
  const { verbs, fallback, allowed, builds, others } = offersOf(view, game);
  const isAlternative = verbs.length > 0 && verbs[0] !== "play" && others.length > 0;
  const asksForUse = verbs.length > 1 || isAlternative; // where a tap alone would not say what is meant
  const left = isPicking ? fitting(builds, picked) : [];
  const offered = left.filter(({ needs }) => left.length <= FEW_BUILDS || needs.length === picked.length);
  const isUnfinished = offered.length < left.length;

  useLayoutEffect(() => {
    const first = isPicking ? [".move"] : [".playable", ".open", ".move"];
    if (mayMove) offerFocus(root.current, first, isPicking && !isUnfinished);
  }, [turn, mayMove, attempt.picked]);

  /** An illegal move is sent too, to learn why not. */
  const submit = (pick: Pick, legal = true, raised = picked) => {
    if (legal) setAttempt({ turn, sent: pick, picked: raised });
    send([pick.choice.text, pick.amount].join(" ").trim(), turn).catch((error: unknown) => {
      const { phrase, reason } = error instanceof CardhallError ? error : {};
      amend((now) =>
        legal || (!now.sent && now.picked === attempt.picked)
          ? { turn, picked: attempt.picked, refusal: phrase }
          : now,
      );
      if (!phrase && reason !== "WRONG_TURN") toast.set(explain(error));
    });
  };
  const play = (pick: Pick, raised?: Spot[]) =>
    formOf(game, pick.choice)?.highStakes
      ? setAttempt({ ...attempt, unconfirmed: pick })
      : submit(pick, true, raised);
  const playCard = (verb: string, code: string, raised?: Spot[]) =>
    allowed(code).includes(verb) ? play(withCard(verb, code), raised) : submit(withCard(verb, code), false);
  const takesCards = verbs.length > 0 || builds.length > 0;
  const isPicked = (spot: Spot) => picked.some(({ key }) => key === spot.key);
  const leadsOn = (...spots: Spot[]) => fitting(builds, spots).length > 0;
  const onTap = (spot: Spot) => {
    const pick = (spots: Spot[]) => setAttempt({ turn, hint, picked: spots });
    if (!mayMove) return;
    if (isPicked(spot)) pick(picked.filter(({ key }) => key !== spot.key));
    else if (leadsOn(...picked, spot)) pick([...picked, spot]);
    else if (asksForUse || leadsOn(spot)) pick([spot]);
    else if (fallback) playCard(verbs[0] ?? fallback, spot.code, [spot]);
  };
  const standingOf = (spot: Spot): Standing => {
    if (!mayMove || !takesCards) return "idle";
    if (leadsOn(spot)) return isPicked(spot) || leadsOn(...picked, spot) ? "playable" : "open";
    if (!spot.inHand) return "idle";
    if (!allowed(spot.code).length) return "barred";
    return allowed(spot.code).includes(verbs[0]!) && !left.length ? "playable" : "open";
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

  const hinted = [...(hint?.choice.cards ?? []), ...(hint?.choice.targets ?? [])];
  const handling: Handling = { standingOf, isPicked, onTap, hinted };
  const usesTable = mayMove && builds.some(({ needs }) => needs.some(({ inHand }) => !inHand));
  useLayoutEffect(() => {
    tableHandling.set(usesTable ? handling : undefined);
    return () => tableHandling.set(undefined);
  });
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
        {mayMove && !isPicking && <Choices choices={others} play={play} />}
        {mayMove && !isPicking && takesCards && others.length > 0 && <span>{t("or pick a card")}</span>}
        {chosen &&
          verbs
            .filter((verb) => !left.length || allowed(chosen).includes(verb))
            .map((verb) => (
              <MoveButton
                pick={withCard(verb, chosen)}
                barred={!allowed(chosen).includes(verb)}
                play={() => playCard(verb, chosen)}
              />
            ))}
        {offered.map(({ choice }) =>
          choice.amount ? (
            <AmountSlider key={choice.text} choice={choice} play={play} />
          ) : (
            <MoveButton key={choice.text} pick={{ choice }} play={play} />
          ),
        )}
        {isUnfinished && <span>{t("Pick more cards")}</span>}
        {isPicking && <button onClick={() => setAttempt({ turn })}>{t("Back")}</button>}
      </div>
      <Hand view={view} handling={handling} />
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
