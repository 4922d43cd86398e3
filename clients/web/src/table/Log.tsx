import type { Event } from "@cardhall/client";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../words/language";
import { Citation, Words } from "../words/Words";

/** A list that keeps its end in sight, unless the reader has scrolled away from it. */
export function Lines(props: { label: string; live?: boolean; children: ComponentChildren }) {
  const list = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    if (atEnd.current) list.current?.scrollTo(0, list.current.scrollHeight);
  });
  return (
    <div
      ref={list}
      class="lines scrolls"
      role={props.live ? "log" : "group"}
      aria-label={props.label}
      tabIndex={0}
      onScroll={({ currentTarget: box }) =>
        (atEnd.current = box.scrollHeight - box.scrollTop < box.clientHeight + 40)
      }
    >
      {props.children}
    </div>
  );
}

export function Log({ events }: { events: Event[] }) {
  return (
    <Lines label={t("The log")}>
      {events.map(({ number, kind, phrase }) => (
        <p key={number} class={kind.case}>
          <Words phrase={phrase} /> <Citation phrase={phrase} />
        </p>
      ))}
    </Lines>
  );
}
