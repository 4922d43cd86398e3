// The browser's own notifications, for a tab that is out of sight.
import { gameOf } from "../api/hall";
import { go, link } from "../page/route";
import { kept, visible } from "../page/store";
import { t } from "../words/language";
import { type Alert, textOf, timeUntil } from "./alerts";

const MAX_SHOWN = 5;

/** Pages without TLS have none, and nor do some phones. */
export const canNotify = "Notification" in window && isSecureContext;
export const wantsNotifications = kept("notifications", false);

/** By table. */
const shown = new Map<string, { ids: string[]; notification?: Notification }>();

/** Asks for the browser's leave, and says whether it was given. */
export async function allowNotifications(): Promise<boolean> {
  wantsNotifications.set((await Notification.requestPermission()) === "granted");
  return wantsNotifications.value;
}

function show(group: Alert[]): Notification | undefined {
  const { table, code = "", dueAt } = group[0]!;
  const lines = [textOf(group), ...(dueAt ? [t("Time left: {time}", { time: timeUntil(dueAt) })] : [])];
  try {
    const notification = new Notification(gameOf(table.game).name, { body: lines.join("\n"), tag: table.id });
    notification.onclick = () => {
      focus();
      go(link("table", table.id, { code }));
    };
    return notification;
  } catch {
    return undefined; // Android allows them only to a service worker
  }
}

/** Keeps one notification for each table with news, while the tab is hidden. */
export function notify(groups: Alert[][]): void {
  const wanted = canNotify && wantsNotifications.value && !visible.value ? groups.slice(0, MAX_SHOWN) : [];
  for (const [tableId, { ids, notification }] of shown) {
    const group = wanted.find(([first]) => first!.table.id === tableId);
    if (group?.every(({ id }) => ids.includes(id))) continue;
    notification?.close();
    shown.delete(tableId);
  }
  for (const group of wanted) {
    const tableId = group[0]!.table.id;
    if (!shown.has(tableId))
      shown.set(tableId, { ids: group.map(({ id }) => id), notification: show(group) });
  }
}
