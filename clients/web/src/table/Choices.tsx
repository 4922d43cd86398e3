// Controls for the moves that are not made by tapping a card.
import type { Choice } from "@cardhall/client";
import { useState } from "preact/hooks";
import { Form } from "../page/controls";
import { t } from "../words/language";
import { useSpeaker } from "../words/speaker";
import { capital } from "../words/text";
import { ChoiceLabel, type Pick } from "./ChoiceLabel";
import { explanationOf } from "./Explanations";
import { formOf, verbLabel } from "./offers";

const MAX_BUTTONS_IN_A_ROW = 6;

type Play = (pick: Pick) => void;

export function MoveButton(props: { pick: Pick; play: Play; headed?: boolean; barred?: boolean }) {
  const form = formOf(useSpeaker().game, props.pick.choice);
  return (
    <button
      class={props.barred ? "barred" : form?.highStakes ? "move risky" : "move"}
      title={explanationOf(form)}
      onClick={() => props.play(props.pick)}
    >
      <ChoiceLabel {...props.pick} headed={props.headed} />
    </button>
  );
}

export function AmountSlider({ choice, play }: { choice: Choice; play: Play }) {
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
  const label = t("Amount, from {min} to {max}", { min, max });
  return (
    <Form class="amount" onSubmit={() => play({ choice, amount })}>
      {stepper(-1, t("One less"), "−")}
      <input type="number" required aria-label={label} value={typed} {...bounds} />
      {stepper(1, t("One more"), "+")}
      <input type="range" aria-label={t("Amount")} value={amount} {...bounds} />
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

/** Many choices of one verb, behind a button. Each kind of them stands with its explanation. */
function Menu({ heading, picks, play }: { heading: string; picks: Pick[]; play: Play }) {
  const { game } = useSpeaker();
  const [unfolded, setUnfolded] = useState(false);
  const forms = [...new Set(picks.map(({ choice }) => formOf(game, choice)))];
  return (
    <>
      <button class="move" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
        {heading}…
      </button>
      <div class="verb menu" role="group" aria-label={heading} hidden={!unfolded}>
        {forms.map((form) => [
          <small>{explanationOf(form)}</small>,
          picks
            .filter(({ choice }) => formOf(game, choice) === form)
            .map((pick) => <MoveButton pick={pick} play={play} headed />),
        ])}
      </div>
    </>
  );
}

function VerbChoices({ choices, play }: { choices: Choice[]; play: Play }) {
  const heading = capital(verbLabel(useSpeaker().game, choices[0]!.verb));
  const isWide = (choice: Choice) => amountsOf(choice).length > MAX_BUTTONS_IN_A_ROW;
  const picks = choices
    .filter((choice) => !isWide(choice))
    .flatMap((choice) => amountsOf(choice).map((amount) => ({ choice, amount })));
  const isLong = picks.length > MAX_BUTTONS_IN_A_ROW || picks.some(({ choice }) => choice.cards.length > 1);
  return (
    <>
      {choices.filter(isWide).map((choice) => (
        <AmountSlider key={choice.text} choice={choice} play={play} />
      ))}
      {picks.length < 2 ? (
        picks.map((pick) => <MoveButton pick={pick} play={play} />)
      ) : isLong ? (
        <Menu {...{ heading, picks, play }} />
      ) : (
        <div class="verb" role="group" aria-label={heading}>
          <span aria-hidden="true">{heading}</span>
          {picks.map((pick) => (
            <MoveButton pick={pick} play={play} headed />
          ))}
        </div>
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
