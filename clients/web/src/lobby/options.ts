// A game's options: their usual values, which values they allow, and their words.
import { type JsonObject, type JsonValue, toJson } from "@bufbuild/protobuf";
import { ValueSchema } from "@bufbuild/protobuf/wkt";
import { type Game, type Option, OptionType } from "@cardhall/client";
import { t } from "../words/language";

/** `options` holds only the values that were changed. */
export interface Rules {
  seats: number;
  options: JsonObject;
}

export function seatName(seat: number): string {
  return t("Seat {number}", { number: seat + 1 });
}

export function lastSeat(option: Option, seats: number): number {
  return Math.min(seats - 1, option.max ?? seats);
}

/** The sides sit in turn, so a seat's side is its remainder by this. */
export function sideCount(game: Game, seats: number): number {
  return game.sideCounts[seats] ?? seats;
}

export function defaultOf(option: Option, seats: number): JsonValue | undefined {
  if (option.type === OptionType.SEAT) return option.defaultBySeatCount[seats] ?? lastSeat(option, seats);
  return (
    option.defaultBySeatCount[seats] ?? (option.defaultValue && toJson(ValueSchema, option.defaultValue))
  );
}

export function isUsual(option: Option, seats: number, value: JsonValue | undefined): boolean {
  return Array.isArray(value) ? !value.length : value === undefined || value === defaultOf(option, seats);
}

/** Drops what the game does not have, or what does not fit its number of players. */
export function fitted(game: Game, rules: Rules): Rules {
  const seats = game.seatCounts.includes(rules.seats) ? rules.seats : game.defaultSeatCount;
  const fit = (option: Option, value: JsonValue | undefined): JsonValue | undefined => {
    if (option.type === OptionType.SEAT && Number(value) > lastSeat(option, seats)) return undefined;
    if (option.type === OptionType.WORD && !option.words.includes(value as string)) return undefined;
    if (!Array.isArray(value)) return value;
    return Array.from({ length: seats }, (_, seat) => value[seat % sideCount(game, seats)] ?? 0);
  };
  const values = game.options.flatMap((option) => {
    const value = fit(option, rules.options[option.name]);
    return value === undefined ? [] : [[option.name, value] as const];
  });
  return { seats, options: Object.fromEntries(values) };
}
