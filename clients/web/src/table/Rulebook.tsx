import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { games } from "../api/clients";
import { explain } from "../api/errors";
import { useAnswer } from "../api/hooks";
import { language, t } from "../words/language";
import { Markdown } from "../words/Markdown";

interface Props {
  game: string;
  /** A rule to show. Each new object shows it again. */
  cited?: { rule: string };
  /** Stands above "How to play". */
  children?: ComponentChildren;
}

/** "How to play", and the full rules, which open at the game's own section. */
export function Rulebook({ game, cited, children }: Props) {
  const { value, error } = useAnswer(() => games.getRulebook({ game, language }), [game]);
  const [picked, setPicked] = useState({ full: false, over: undefined as Props["cited"] });
  const rule = picked.over === cited ? undefined : cited?.rule;
  const isFull = picked.full || rule !== undefined || value?.howToPlay === "";
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = root.current!;
    const passage = rule && box.querySelector(`[data-rule="${CSS.escape(rule)}"]`)?.closest("li, p");
    const section = [...box.querySelectorAll("h3, h4")].find((each) => each.textContent === value?.section);
    const top = (passage || section || box.firstElementChild)?.getBoundingClientRect().top ?? 0;
    box.scrollBy(0, top - box.getBoundingClientRect().top - 12);
    if (!passage) return;
    passage.classList.add("cited");
    box.focus({ preventScroll: true });
    return () => passage.classList.remove("cited");
  }, [value, cited, picked]);
  const tab = (label: string, full: boolean) => (
    <button aria-pressed={isFull === full} onClick={() => setPicked({ full, over: cited })}>
      {label}
    </button>
  );
  return (
    <>
      {value?.howToPlay && (
        <div class="switch">{[tab(t("How to play"), false), tab(t("Full rules"), true)]}</div>
      )}
      <div ref={root} class="scrolls rulebook" tabIndex={0} role="group" aria-label={t("The rules")}>
        {(!isFull || !value?.howToPlay) && children}
        {!value ? (
          <p>{error ? explain(error) : t("Loading…")}</p>
        ) : isFull ? (
          <div lang="en">
            <Markdown text={`${value.markdown}\n\n${value.commonMarkdown}`} />
          </div>
        ) : (
          <Markdown text={value.howToPlay} />
        )}
      </div>
    </>
  );
}
