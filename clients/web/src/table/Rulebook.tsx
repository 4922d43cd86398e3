import { useLayoutEffect, useRef } from "preact/hooks";
import { games } from "../api/clients";
import { explain } from "../api/errors";
import { useAnswer } from "../api/hooks";
import { Markdown } from "../words/Markdown";

export function Rulebook({ game, rule }: { game: string; rule?: string }) {
  const { value, error } = useAnswer(() => games.getRulebook({ game }), [game]);
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const cited = rule ? root.current?.querySelector(`[data-rule="${CSS.escape(rule)}"]`) : undefined;
    const passage = cited?.closest("li, p");
    passage?.classList.add("cited");
    passage?.scrollIntoView({ block: "nearest" });
    if (passage) root.current?.focus({ preventScroll: true });
    return () => passage?.classList.remove("cited");
  }, [value, rule]);
  return (
    <div ref={root} class="scrolls" tabIndex={0} role="group" aria-label="The rules">
      {value ? (
        <Markdown text={`${value.markdown}\n\n${value.commonMarkdown}`} />
      ) : error ? (
        explain(error)
      ) : (
        "Loading…"
      )}
    </div>
  );
}
