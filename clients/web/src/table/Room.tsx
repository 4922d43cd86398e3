// What a live table and a replay share: the felt and its dock, with panels beside them or, on a phone, over them.
import type { Event, Table } from "@cardhall/client";
import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { gameOf } from "../api/hall";
import { FACES, FRENCH } from "../cards/faces";
import { termsOf } from "../lobby/terms";
import { chosenFace } from "../page/preferences";
import { mediaQuery } from "../page/store";
import { t } from "../words/language";
import { SpeakerContext } from "../words/speaker";
import { seatNames } from "../words/text";
import type { Frame } from "./frames";
import { Log } from "./Log";
import { useMotion } from "./motion";
import { Rulebook } from "./Rulebook";

const wide = mediaQuery("(min-width: 900px)");

export interface Panel {
  name: string;
  content: ComponentChildren;
  /** Changes when the panel has something new. */
  news?: string;
}

interface Props {
  table: Table;
  frame: Frame;
  log: Event[];
  panels: Panel[];
  action?: ComponentChildren;
  /** Stands above a panel that covers the table. */
  status?: ComponentChildren;
  children: ComponentChildren;
}

export function Room({ table, frame, log, panels, action, status, children }: Props) {
  const game = gameOf(table.game);
  const [opened, setOpened] = useState<{ name?: string; cited?: { rule: string } }>({});
  const read = useRef(new Map<string, string | undefined>());
  const stage = useMotion(frame);
  const [face, names] = [FACES[chosenFace.use() || game.face] ?? FRENCH, seatNames(table)];
  const speaker = useMemo(
    () => ({
      face,
      names,
      game,
      showRule: (rule: string) => setOpened({ name: t("Rules"), cited: { rule } }),
    }),
    [face, names.join("\n")],
  );
  const rules = (
    <Rulebook game={game.id} cited={opened.cited}>
      <p class="terms">{t("At this table: {terms}", { terms: termsOf(table).join(" · ") })}</p>
    </Rulebook>
  );
  const all: Panel[] = [
    { name: t("Log"), content: <Log events={log} /> },
    ...panels,
    { name: t("Rules"), content: rules },
  ];
  const isWide = wide.use();
  const shown = all.find(({ name }) => name === opened.name) ?? (isWide ? all[0] : undefined);
  if (shown) read.current.set(shown.name, shown.news);
  return (
    <SpeakerContext.Provider value={speaker}>
      <main class="room">
        <h1 class="game-name">{game.name}</h1>
        <div ref={stage} class="stage">
          {children}
        </div>
        <div class="side" onKeyDown={({ key }) => key === "Escape" && setOpened({})}>
          <nav class="tabs" aria-label={t("Panels")}>
            {all.map(({ name, news }) => (
              <button
                key={name}
                class="tab"
                aria-expanded={name === shown?.name}
                onClick={() => setOpened(name === shown?.name && !isWide ? {} : { name })}
              >
                {name}
                {news !== read.current.get(name) && <span class="news" role="img" aria-label={t("(new)")} />}
              </button>
            ))}
            {action}
          </nav>
          {shown && (
            <section key={shown.name} class="panel" aria-label={shown.name}>
              {!isWide && (
                <header>
                  {status}
                  <button class="plain" aria-label={t("Close")} onClick={() => setOpened({})}>
                    ×
                  </button>
                </header>
              )}
              {shown.content}
            </section>
          )}
        </div>
      </main>
    </SpeakerContext.Provider>
  );
}
