// Tells the player of their tables wherever they are: in a banner, in the tab's title, and by a notification.
import { useEffect, useState } from "preact/hooks";
import { explain, hasReason } from "../api/errors";
import { gameOf } from "../api/hall";
import { useStream } from "../api/hooks";
import { finished, followNotices, notices } from "../api/notices";
import { banned } from "../api/session";
import { toast } from "../page/messages";
import { link, route, type Route } from "../page/route";
import { visible } from "../page/store";
import { useTitleNews } from "../page/title";
import { t, tCount } from "../words/language";
import { type Alert, alertsOf, byTable, isSeen, markSeen, seen, textOf, timeUntil } from "./alerts";
import { notify } from "./notifications";

function isAt({ page, id }: Route, tableId: string): boolean {
  return page === "table" && id === tableId;
}

/** Whether the page itself tells of it. */
function isOnPage({ kind, table }: Alert, at: Route): boolean {
  if (kind === "invitation" && (at.page === "" || isAt(at, table.rematchOf))) return true;
  return kind !== "bot" && isAt(at, table.id);
}

/** Whether it is worth telling again after the player has left its table. */
function isPressing({ kind, table, dueAt }: Alert): boolean {
  if (kind !== "turn") return kind === "bot";
  return dueAt !== undefined || table.seats.filter(({ player }) => player).length > 1;
}

/** Unlike `useBeat`, it goes on in a hidden tab, whose title is still in sight. */
function useTimeLeft(dueAt: number | undefined): string | undefined {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = dueAt && setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [dueAt]);
  return dueAt ? timeUntil(dueAt) : undefined;
}

export function Banner() {
  useStream(
    (signal) =>
      followNotices(signal).catch((error) =>
        hasReason(error, "BANNED") ? banned.set(true) : toast.set(explain(error)),
      ),
    [],
  );
  seen.use();
  const [at, inSight] = [route.use(), visible.use()];
  const all = alertsOf(notices.use(), finished.use());
  const unseen = all.filter((alert) => !isSeen(alert));
  useEffect(() => {
    markSeen(
      unseen.filter((alert) => inSight && isAt(at, alert.table.id) && !isPressing(alert)),
      all,
    );
    notify(byTable(unseen));
  });

  const [group, ...others] = byTable(unseen.filter((alert) => !isOnPage(alert, at)));
  const first = group?.[0];
  const timeLeft = useTimeLeft(first?.dueAt);
  // A table's own page puts its turn in the title.
  const news = first ?? unseen.find(({ kind }) => !inSight && kind !== "turn");
  useTitleNews(
    news ? [news.headline, timeLeft, gameOf(news.table.game).name].filter(Boolean).join(" · ") : "",
  );
  return (
    <aside aria-label={t("Notices")} aria-live="polite">
      {first && (
        <div class="banner">
          <a href={link("table", first.table.id, { code: first.code ?? "" })}>
            <b>{gameOf(first.table.game).name}:</b> {textOf(group)}{" "}
            {timeLeft && <b role="timer">{timeLeft}</b>}
          </a>
          {others.length > 0 && (
            <a
              class="more"
              href="#/"
              aria-label={tCount(others.length, "{count} more table", "{count} more tables")}
            >
              +{others.length}
            </a>
          )}
          <button class="plain" aria-label={t("Dismiss")} onClick={() => markSeen(group, all)}>
            ×
          </button>
        </div>
      )}
    </aside>
  );
}
