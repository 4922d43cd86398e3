// The terms on which a table is played: its clock and its options.
import { type JsonValue, type MessageInitShape, toJson } from "@bufbuild/protobuf";
import { type Duration, durationFromMs, ValueSchema } from "@bufbuild/protobuf/wkt";
import type { Clock, ClockSchema, Option, Table } from "@cardhall/client";
import { gameOf } from "../api/hall";
import { counted, spaced } from "../words/text";

const seconds = (count: number) => durationFromMs(count * 1000);

export const CLOCKS: Record<string, MessageInitShape<typeof ClockSchema> | undefined> = {
  "No clock": undefined,
  "20 seconds a move": { moveTime: seconds(20) },
  "1 minute a move": { moveTime: seconds(60) },
  "10 minutes, and 5 seconds a move": { bank: seconds(600), increment: seconds(5) },
  "1 day a move": { moveTime: seconds(86_400) },
};

function written(duration: Duration): string {
  const length = Number(duration.seconds) + duration.nanos / 1e9;
  const units = { day: 86_400, hour: 3600, minute: 60 };
  const [unit, size] = Object.entries(units).find(([, each]) => length && length % each === 0) ?? [
    "second",
    1,
  ];
  return counted(length / size, unit);
}

function clockTerms({ moveTime, bank, increment, matchTime }: Clock): (string | undefined)[] {
  return [
    moveTime && `${written(moveTime)} a move`,
    bank && `${written(bank)} each${increment ? `, and ${written(increment)} a move` : ""}`,
    matchTime && `${written(matchTime)} for the match`,
  ];
}

export function defaultOf(option: Option, seats: number): JsonValue | undefined {
  return (
    option.defaultBySeatCount[seats] ?? (option.defaultValue && toJson(ValueSchema, option.defaultValue))
  );
}

/** What someone should know before sitting down: the clock, and the options that are not the usual ones. */
export function termsOf(table: Table): string[] {
  const seats = table.seats.length;
  const unusual = gameOf(table.game).options.map((option) => {
    const [value, usual] = [table.options?.[option.name], defaultOf(option, seats)];
    const isUsual = usual === undefined ? !Array.isArray(value) || !value.length : value === usual;
    return isUsual || value === undefined
      ? ""
      : spaced(`${option.name}: ${JSON.stringify(value).replace(/["[\]]/g, "")}`);
  });
  const terms = [counted(seats, "player"), table.rated && "rated", table.preset && "preset cards"];
  return [...terms, ...(table.clock ? clockTerms(table.clock) : []), ...unusual].flatMap(
    (term) => term || [],
  );
}
