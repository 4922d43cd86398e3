// The fields of a game's options. Inside a form, they keep it from being sent while one of them is wrong.
import type { JsonValue } from "@bufbuild/protobuf";
import { type Game, type Option, OptionType } from "@cardhall/client";
import { useState } from "preact/hooks";
import { Checkbox, Select } from "../page/controls";
import { language, t } from "../words/language";
import { capital } from "../words/text";
import { defaultOf, fitted, lastSeat, type Rules, seatName, sideCount } from "./options";

export type { Rules };

interface NumberProps {
  option: Option;
  label: string;
  value: number | undefined;
  usual: number;
  onChange: (value: number | undefined) => void;
}

/** It keeps its own text, since half a number has no value. */
function NumberField({ option, label, value, usual, onChange }: NumberProps) {
  const [first] = useState(value);
  const [isWrong, setWrong] = useState(false);
  const { min = 0, max = 0 } = option;
  const refuse = (event: Event) => {
    const input = event.currentTarget as HTMLInputElement;
    event.preventDefault();
    setWrong(true);
    input.closest("details")!.open = true;
    input.focus();
  };
  return (
    <div>
      <label class="field">
        {label}
        <input
          type="number"
          {...{ min, max }}
          defaultValue={first?.toString()}
          placeholder={String(usual)}
          aria-invalid={isWrong}
          onInvalid={refuse}
          onInput={({ currentTarget: input }) => {
            if (input.validity.valid) setWrong(false);
            onChange(input.value ? Number(input.value) : undefined);
          }}
        />
      </label>
      {isWrong && (
        <p class="refusal" role="alert">
          {t("“{option}” takes a whole number from {min} to {max}.", {
            option: option.label,
            min: min.toLocaleString(language),
            max: max.toLocaleString(language),
          })}
        </p>
      )}
    </div>
  );
}

interface FieldProps {
  game: Game;
  option: Option;
  seats: number;
  value: JsonValue | undefined;
  onChange: (value: JsonValue | undefined) => void;
}

function NumberPerSeat({ game, option, seats, value, onChange }: FieldProps) {
  const sides = sideCount(game, seats);
  const usual = Math.max(0, option.min ?? 0);
  const given = value as number[] | undefined;
  const numbers = given ?? Array<number>(seats).fill(usual);
  const set = (side: number, number = usual) => {
    const next = numbers.map((each, seat) => (seat % sides === side ? number : each));
    onChange(next.some((each) => each !== usual) ? next : undefined);
  };
  return (
    <fieldset key={seats} class="per-seat">
      <legend>{option.label}</legend>
      {Array.from({ length: sides }, (_, side) => (
        <NumberField
          {...{ option, usual }}
          label={sides < seats ? t("Side {number}", { number: side + 1 }) : seatName(side)}
          value={given?.[side]}
          onChange={(number) => set(side, number)}
        />
      ))}
    </fieldset>
  );
}

function Field(props: FieldProps) {
  const { option, seats, value, onChange } = props;
  const { label } = option;
  const usual = defaultOf(option, seats);
  const current = value ?? usual;
  switch (option.type) {
    case OptionType.FLAG:
      return <Checkbox label={label} value={current === true} onChange={onChange} />;
    case OptionType.WORD: {
      const words = option.words.map((word) => [word, capital(option.wordLabels[word] ?? word)] as const);
      return <Select label={label} value={current as string} options={words} onChange={onChange} />;
    }
    case OptionType.SEAT: {
      const all = Array.from(
        { length: lastSeat(option, seats) + 1 },
        (_, seat) => [seat, seatName(seat)] as const,
      );
      return <Select label={label} value={current as number} options={all} onChange={onChange} />;
    }
    case OptionType.NUMBER:
      return <NumberField {...{ option, label, onChange }} value={value as number} usual={usual as number} />;
    case OptionType.NUMBER_PER_SEAT:
      return <NumberPerSeat {...props} />;
    default:
      return null;
  }
}

interface Props {
  game: Game;
  rules: Rules;
  onChange: (rules: Rules) => void;
}

export function SeatCount({ game, rules, onChange }: Props) {
  if (game.seatCounts.length < 2) return null;
  return (
    <Select
      label={t("Players")}
      value={rules.seats}
      options={game.seatCounts.map((count) => [count, String(count)] as const)}
      onChange={(seats) => onChange(fitted(game, { ...rules, seats }))}
    />
  );
}

export function OptionFields({ game, rules, onChange }: Props) {
  const hasChanges = Object.keys(rules.options).length > 0;
  const [beganChanged] = useState(hasChanges);
  const [resets, setResets] = useState(0);
  const set = (name: string, value: JsonValue | undefined) => {
    const others = Object.entries(rules.options).filter(([each]) => each !== name);
    onChange({
      ...rules,
      options: Object.fromEntries(value === undefined ? others : [...others, [name, value]]),
    });
  };
  const reset = () => {
    onChange({ ...rules, options: {} });
    setResets(resets + 1);
  };
  return (
    <details class="options" open={beganChanged}>
      <summary>{t("Options of the game")}</summary>
      <div key={`${game.id}/${resets}`} class="fields">
        {game.options.map((option) => (
          <div>
            <Field
              {...{ game, option }}
              seats={rules.seats}
              value={rules.options[option.name]}
              onChange={(value) => set(option.name, value)}
            />
            <small>
              {capital(option.about?.text ?? "")}
              {option.about?.rule && ` (${option.about.rule})`}
            </small>
          </div>
        ))}
      </div>
      {hasChanges && (
        <button type="button" onClick={reset}>
          {t("Reset the options")}
        </button>
      )}
    </details>
  );
}
