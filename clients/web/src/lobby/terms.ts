// The terms on which a table is played, in words: its clock and its options.
import { create, type JsonValue } from "@bufbuild/protobuf";
import { type Duration, durationFromMs, durationMs } from "@bufbuild/protobuf/wkt";
import { type Clock, ClockSchema, OnTimeout, type Option, OptionType, type Table } from "@cardhall/client";
import { gameOf } from "../api/hall";
import { language, t, tCount } from "../words/language";
import { isUsual, seatName } from "./options";

const seconds = (count: number) => durationFromMs(count * 1000);

export const CLOCKS = {
  none: undefined,
  brisk: create(ClockSchema, { moveTime: seconds(20) }),
  minute: create(ClockSchema, { moveTime: seconds(60) }),
  bank: create(ClockSchema, { bank: seconds(600), increment: seconds(5) }),
  day: create(ClockSchema, { moveTime: seconds(86_400) }),
};

function written(duration: Duration): string {
  const length = durationMs(duration) / 1000;
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, each]) => length % each === 0) ?? ["second", 1];
  return (length / size).toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}

export function clockTerms({ moveTime, bank, increment, matchTime }: Clock): string[] {
  return [
    moveTime && t("{time} a move", { time: written(moveTime) }),
    bank &&
      (increment
        ? t("{time} each, and {extra} a move", { time: written(bank), extra: written(increment) })
        : t("{time} each", { time: written(bank) })),
    matchTime && t("{time} for the match", { time: written(matchTime) }),
  ].flatMap((term) => term ?? []);
}

function timeoutTerm({ moveTime, bank, onTimeout }: Clock): string | undefined {
  if (!moveTime && !bank) return undefined;
  if (onTimeout === OnTimeout.FORFEIT) return t("Whoever runs out of time loses");
  if (onTimeout === OnTimeout.FOUL) return t("Running out of time is a foul");
  return t("A bot moves for whoever runs out of time");
}

function optionTerm({ label: option, type, wordLabels }: Option, value: JsonValue): string {
  if (type === OptionType.FLAG) return value ? option : t("{option}: no", { option });
  const words = [value].flat().map((each) => {
    if (typeof each === "string") return wordLabels[each] ?? each;
    return type === OptionType.SEAT ? seatName(Number(each)) : Number(each).toLocaleString(language);
  });
  return t("{option}: {value}", { option, value: words.join(" / ") });
}

export type Terms = Pick<Table, "game" | "options" | "clock" | "rated"> & { seats: number; preset?: boolean };

export function termsInWords({ game, seats, options, clock, rated, preset }: Terms): string[] {
  const unusual = gameOf(game).options.filter((option) => !isUsual(option, seats, options?.[option.name]));
  return [
    tCount(seats, "{count} player", "{count} players"),
    rated && t("Rated"),
    preset && t("Preset cards"),
    ...(clock ? [...clockTerms(clock), timeoutTerm(clock)] : []),
    ...unusual.map((option) => optionTerm(option, options![option.name]!)),
  ].flatMap((term) => term || []);
}

/** What someone should know before sitting down: the clock, and the options that are not the usual ones. */
export function termsOf(table: Table): string[] {
  return termsInWords({ ...table, seats: table.seats.length });
}
