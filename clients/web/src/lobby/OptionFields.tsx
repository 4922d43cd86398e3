// A form made from a game's options. It holds only the values that were changed.
import type { JsonObject, JsonValue } from "@bufbuild/protobuf";
import { type Game, type Option, OptionType } from "@cardhall/client";
import { Checkbox, Select } from "../page/controls";
import { capital, spaced } from "../words/text";
import { defaultOf } from "./terms";

interface FieldProps {
  option: Option;
  seats: number;
  value: JsonValue | undefined;
  onChange: (value: JsonValue | undefined) => void;
}

function Field({ option, seats, value, onChange }: FieldProps) {
  const label = capital(spaced(option.name));
  const usual = defaultOf(option, seats);
  const current = value ?? usual;
  const typed = (read: (text: string) => JsonValue) => (event: Event) => {
    const text = (event.target as HTMLInputElement).value.trim();
    onChange(text ? read(text) : undefined);
  };
  switch (option.type) {
    case OptionType.FLAG:
      return <Checkbox label={label} value={current === true} onChange={onChange} />;
    case OptionType.WORD: {
      const words = option.words.map((word) => [word, spaced(word)] as const);
      return <Select label={label} value={current as string} options={words} onChange={onChange} />;
    }
    case OptionType.SEAT: {
      const last = Math.min(seats - 1, option.max ?? seats);
      const all = Array.from({ length: last + 1 }, (_, seat) => [seat, `Seat ${seat + 1}`] as const);
      return (
        <Select
          label={label}
          value={(current as number | undefined) ?? last}
          options={all}
          onChange={onChange}
        />
      );
    }
    case OptionType.NUMBER:
      return (
        <label class="field">
          {label}
          <input
            type="number"
            min={option.min}
            max={option.max}
            placeholder={JSON.stringify(usual)}
            onInput={typed(Number)}
          />
        </label>
      );
    case OptionType.NUMBER_PER_SEAT:
      return (
        <label class="field">
          {label}
          <input placeholder={`${seats} numbers, one for each seat`} onInput={typed(numbersIn)} />
        </label>
      );
    default:
      return null;
  }
}

/** What is no number stays text, for the server to refuse in its own words. */
function numbersIn(text: string): JsonValue {
  const words = text
    .replaceAll("−", "-")
    .split(/[\s,;]+/)
    .filter(Boolean);
  return words.map((word) => (Number.isFinite(Number(word)) ? Number(word) : word));
}

export interface Rules {
  seats: number;
  options: JsonObject;
}

export function SeatCount({
  game,
  rules,
  onChange,
}: {
  game: Game;
  rules: Rules;
  onChange: (rules: Rules) => void;
}) {
  if (game.seatCounts.length < 2) return null;
  const counts = game.seatCounts.map((count) => [count, String(count)] as const);
  return (
    <Select
      label="Players"
      value={rules.seats}
      options={counts}
      onChange={(seats) => onChange({ ...rules, seats })}
    />
  );
}

export function OptionFields({ game, rules, onChange }: Parameters<typeof SeatCount>[0]) {
  const set = (name: string, value: JsonValue | undefined) => {
    const others = Object.entries(rules.options).filter(([each]) => each !== name);
    onChange({
      ...rules,
      options: Object.fromEntries(value === undefined ? others : [...others, [name, value]]),
    });
  };
  return (
    <details>
      <summary>Options of the game</summary>
      <div class="fields">
        {game.options.map((option) => (
          <div key={`${game.id}/${option.name}`}>
            <Field
              option={option}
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
    </details>
  );
}
