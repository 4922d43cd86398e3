// Controls for the moves that are not made by tapping a card.
import { type Choice, Suit } from "@cardhall/client";
import { useState } from "preact/hooks";
import { CardChip, SuitChip } from "../cards/Chips";
import { rankName } from "../cards/faces";
import { Form } from "../page/controls";
import { useSpeaker } from "../words/speaker";
import { capital } from "../words/text";

const MAX_BUTTONS_IN_A_ROW = 6;

type Play = (move: string) => void;

/** A choice in words. Under a heading that has its verb, that is left out. */
export function ChoiceLabel({
  choice,
  amount,
  headed,
}: {
  choice: Choice;
  amount?: number;
  headed?: boolean;
}) {
  const { names, face } = useSpeaker();
  const { verb, kind, cards, suit, rank, seat, number, tail } = choice;
  const parts = [
    !headed && capital(verb),
    kind,
    ...cards.map((code) => <CardChip code={code} />),
    suit !== Suit.UNSPECIFIED && <SuitChip suit={suit} />,
    rank && `${rankName(face, rank)}s`,
    (amount ?? number)?.toString(),
    seat !== undefined && choice.amount && "on",
    seat !== undefined && <bdi>{names[seat]}</bdi>,
    tail,
  ];
  return <>{parts.filter(Boolean).flatMap((part, place) => (place ? [" ", part] : [part]))}</>;
}

function AmountSlider({ choice, play }: { choice: Choice; play: Play }) {
  const { min = 0, max = 0 } = choice.amount!;
  const [typed, setTyped] = useState(String(min));
  const within = (number: number) => Math.max(min, Math.min(max, Math.round(number) || 0));
  const amount = within(Number(typed));
  const bounds = { min, max, onInput: (event: Event) => setTyped((event.target as HTMLInputElement).value) };
  const stepper = (step: number, label: string, sign: string) => (
    <button type="button" aria-label={label} onClick={() => setTyped(String(within(amount + step)))}>
      {sign}
    </button>
  );
  return (
    <Form class="amount" onSubmit={() => play(`${choice.text} ${amount}`)}>
      {stepper(-1, "One less", "−")}
      <input type="number" required aria-label={`Amount, from ${min} to ${max}`} value={typed} {...bounds} />
      {stepper(1, "One more", "+")}
      <input type="range" aria-label="Amount" value={amount} {...bounds} />
      <button class="move">
        <ChoiceLabel choice={choice} amount={amount} />
      </button>
    </Form>
  );
}

function amountsOf({ amount }: Choice): (number | undefined)[] {
  if (!amount) return [undefined];
  const { min = 0, max = 0 } = amount;
  return Array.from({ length: Math.min(max - min, MAX_BUTTONS_IN_A_ROW) + 1 }, (_, step) => min + step);
}

function VerbChoices({ choices, play }: { choices: Choice[]; play: Play }) {
  const [unfolded, setUnfolded] = useState(false);
  const isWide = (choice: Choice) => amountsOf(choice).length > MAX_BUTTONS_IN_A_ROW;
  const moves = choices
    .filter((choice) => !isWide(choice))
    .flatMap((choice) => amountsOf(choice).map((amount) => ({ choice, amount })));
  const heading = moves.length > 1 ? capital(choices[0]!.verb) : "";
  const isLong =
    moves.length > MAX_BUTTONS_IN_A_ROW || moves.some(({ choice }) => heading && choice.cards.length > 1);
  const buttons = moves.map(({ choice, amount }) => (
    <button class="move" onClick={() => play([choice.text, amount].join(" ").trim())}>
      <ChoiceLabel choice={choice} amount={amount} headed={heading !== ""} />
    </button>
  ));
  return (
    <>
      {choices.filter(isWide).map((choice) => (
        <AmountSlider key={choice.text} choice={choice} play={play} />
      ))}
      {isLong && (
        <button class="move" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {heading}…
        </button>
      )}
      {heading ? (
        <div
          class={isLong ? "verb menu" : "verb"}
          role="group"
          aria-label={heading}
          hidden={isLong && !unfolded}
        >
          <span aria-hidden="true">{heading}</span>
          {buttons}
        </div>
      ) : (
        buttons
      )}
    </>
  );
}

export function Choices({ choices, play }: { choices: Choice[]; play: Play }) {
  return (
    <>
      {[...new Set(choices.map((choice) => choice.verb))].map((verb) => (
        <VerbChoices key={verb} choices={choices.filter((choice) => choice.verb === verb)} play={play} />
      ))}
    </>
  );
}
