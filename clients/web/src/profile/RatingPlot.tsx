import { timestampDate } from "@bufbuild/protobuf/wkt";
import type { RatingChange } from "@cardhall/client";
import { language, t } from "../words/language";

const STEPS = [10, 20, 50, 100, 200, 500, 1000];
const MOST_STEPS = 4;
const MOST_DOTS = 40;

/** Round numbers, from the highest down, that take in all the values. */
function scaleFor(values: number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = STEPS.find((each) => most - least <= each * (MOST_STEPS - 1)) ?? STEPS.at(-1)!;
  const top = Math.floor(most / step) + 1;
  return Array.from({ length: top - Math.floor(least / step) + 1 }, (_, line) => (top - line) * step);
}

function dayOf({ time }: RatingChange): string {
  return timestampDate(time!).toLocaleDateString(language, { dateStyle: "medium" });
}

/** A rating from match to match. The changes come oldest first, and there is at least one. */
export function RatingPlot({ changes }: { changes: RatingChange[] }) {
  const values = [changes[0]!.before ?? 0, ...changes.map(({ after = 0 }) => after)];
  const scale = scaleFor(values);
  const x = (match: number) => (100 * match) / changes.length;
  const y = (value: number) => (100 * (scale[0]! - value)) / (scale[0]! - scale.at(-1)!);
  const summary = t("The rating has gone from {first} to {last}. Its highest was {highest}.", {
    first: values[0]!,
    last: values.at(-1)!,
    highest: Math.max(...values),
  });
  return (
    <figure class="plot">
      <svg role="img" aria-label={summary}>
        {scale.map((value) => (
          <>
            <line x2="100%" y1={`${y(value)}%`} y2={`${y(value)}%`} />
            <text x={-8} y={`${y(value)}%`}>
              {value}
            </text>
          </>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <polyline points={values.map((value, match) => `${x(match)},${y(value)}`).join(" ")} />
        </svg>
        {values.length <= MOST_DOTS &&
          values.map((value, match) => <circle cx={`${x(match)}%`} cy={`${y(value)}%`} r={3.5} />)}
      </svg>
      <small class="days quiet">
        <span>{dayOf(changes[0]!)}</span>
        <span>{dayOf(changes.at(-1)!)}</span>
      </small>
      <figcaption class="quiet" aria-hidden="true">
        {summary}
      </figcaption>
    </figure>
  );
}
