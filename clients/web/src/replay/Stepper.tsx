// Moving through a replay, by buttons, a slider and the arrow keys.
import { useLayoutEffect } from "preact/hooks";
import { t, tIn } from "../words/language";
import type { Step, Stop } from "./usePositions";

type Course = Pick<Step, "moves" | "dealStarts">;
type Seek = (change: (from: Stop) => Stop) => void;

function endsDeal({ dealStarts }: Course, move: number): boolean {
  return move > 0 && dealStarts.includes(move);
}

function next(course: Course, { move, atScore }: Stop): Stop {
  if (move >= course.moves || (atScore && endsDeal(course, move)))
    return opening(Math.min(move, course.moves));
  return { move: move + 1, atScore: endsDeal(course, move + 1) };
}

function previous(course: Course, { move, atScore }: Stop): Stop {
  if (!atScore && endsDeal(course, move)) return { move, atScore: true };
  return opening(Math.max(0, Math.min(move, course.moves) - 1));
}

export function opening(move: number): Stop {
  return { move, atScore: false };
}

/** Left and Right step wherever the focus is, but in a text or a dialog. Up and Down still work a list. */
function useArrowKeys(course: Course, seek: Seek): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const step = { ArrowLeft: previous, ArrowRight: next }[event.key];
      const isTaken = (event.target as Element).closest("dialog, input:not([type=checkbox], [type=range])");
      if (!step || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      seek((from) => step(course, from));
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [course.moves]);
}

export function Stepper({ step: course, seek }: { step: Step; seek: Seek }) {
  const { moves, dealStarts } = course;
  useArrowKeys(course, seek);
  const previousDeal = (_: Course, { move }: Stop) =>
    opening(dealStarts.findLast((start) => start < move) ?? 0);
  const nextDeal = (_: Course, { move, atScore }: Stop) =>
    opening(dealStarts.find((start) => start > move || (atScore && start === move)) ?? moves);
  const button = (label: string, path: string, step: typeof next) => {
    const to = step(course, course);
    return (
      <button
        aria-label={label}
        title={label}
        aria-disabled={to.move === course.move && to.atScore === course.atScore}
        onClick={() => seek((from) => step(course, from))}
      >
        <svg viewBox="0 0 20 20" width={18} height={18} aria-hidden="true">
          <path d={path} fill="currentColor" />
        </svg>
      </button>
    );
  };
  return (
    <div class="stepper">
      {button(t("Previous deal"), "M3 3h3v14H3ZM17 3v14L7 10Z", previousDeal)}
      {button(t("Previous move"), "M14 3v14L4 10Z", previous)}
      <input
        type="range"
        aria-label={tIn("the slider of a replay", "Move")}
        min={0}
        max={moves}
        value={course.move}
        onInput={({ currentTarget: { valueAsNumber } }) => seek(() => opening(valueAsNumber))}
      />
      {button(t("Next move"), "M6 3v14l10-7Z", next)}
      {button(t("Next deal"), "M14 3h3v14h-3ZM3 3v14l10-7Z", nextDeal)}
    </div>
  );
}
