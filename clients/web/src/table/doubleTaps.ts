// A move brings new controls under the finger, so the second half of a double tap would make another.
import { useLayoutEffect } from "preact/hooks";

const [WITHIN_MS, WITHIN_PIXELS] = [400, 30];
const GUARDED = '.stage :is(button, a):not(.amount [type="button"])';

/** Ignores a second tap on the same spot of the table, and a key that is held down. */
export function useDoubleTapGuard(): void {
  useLayoutEffect(() => {
    let last: MouseEvent | undefined;
    const isGuarded = ({ target }: Event) => (target as Element).closest(GUARDED) !== null;
    const ignore = (event: Event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    const onClick = (tap: MouseEvent) => {
      if (!tap.detail || !isGuarded(tap)) return; // a key's click has no count
      const isSoon = last && tap.timeStamp - last.timeStamp < WITHIN_MS;
      if (last && isSoon && Math.hypot(tap.x - last.x, tap.y - last.y) < WITHIN_PIXELS) ignore(tap);
      else last = tap;
    };
    const onKey = (key: KeyboardEvent) => key.repeat && key.key === "Enter" && isGuarded(key) && ignore(key);
    const leaving = new AbortController();
    addEventListener("click", onClick, { capture: true, signal: leaving.signal });
    addEventListener("keydown", onKey, { capture: true, signal: leaving.signal });
    return () => leaving.abort();
  }, []);
}
