// Notes about chips, drawn as chips. Their sentences stay for screen readers.
import type { Note } from "@cardhall/client";
import { t } from "../words/language";
import { Words } from "../words/Words";

/** The worth of each colour of chip, from the highest. */
const WORTHS = [500, 100, 25, 5, 1];
const MAX_IN_A_STACK = 5;
/** For each note that is drawn, the argument that is its sum of chips, and what to call that. */
const DRAWN = new Map([
  ["chips", { argument: "staked", label: t("Stake") }],
  ["bets", { argument: "amount", label: t("Bets") }],
  ["bank", { argument: "amount", label: t("Bank") }],
  ["stake", { argument: "amount", label: t("Stake") }],
]);

export function amountIn(note: Note | undefined, name: string): number | undefined {
  const found = note?.phrase?.arguments.find((argument) => argument.name === name)?.value;
  return found?.case === "number" ? found.value : undefined;
}

function chipsFor(amount: number): number[] {
  const worth = WORTHS.find((each) => each <= amount);
  return worth ? [worth, ...chipsFor(amount - worth)] : [];
}

export function Chips({ amount }: { amount: number }) {
  const chips = chipsFor(Math.min(amount, WORTHS[0]! * MAX_IN_A_STACK)).slice(0, MAX_IN_A_STACK);
  return (
    <svg class="chips" viewBox="0 0 26 26" aria-hidden="true">
      {chips.map((worth, place) => (
        <g class={`worth-${worth}`} transform={`translate(13 ${11 + 1.5 * chips.length - 3 * place})`}>
          <ellipse cy={2} rx={12} ry={6} />
          <ellipse rx={12} ry={6} />
          <ellipse class="rim" rx={9.5} ry={4.4} />
        </g>
      ))}
    </svg>
  );
}

export function isDrawn(note: Note): boolean {
  return amountIn(note, DRAWN.get(note.name)?.argument ?? "") !== undefined;
}

export function Stakes({ note }: { note: Note }) {
  const { argument, label } = DRAWN.get(note.name)!;
  const amount = amountIn(note, argument)!;
  return (
    <>
      <span class="unseen">
        <Words phrase={note.phrase} />
      </span>
      {amount > 0 && (
        <span class="stakes" data-note={note.name} aria-hidden="true">
          <Chips amount={amount} />
          <b>{amount}</b>
          <small>{label}</small>
        </span>
      )}
    </>
  );
}
