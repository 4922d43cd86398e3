// Lists of players, with the buttons that report, block and unblock them.
import type { Player, Table } from "@cardhall/client";
import type { ComponentChildren } from "preact";
import { isOpen } from "../api/hall";
import { useAction, useAnswer } from "../api/hooks";
import { isMe } from "../api/session";
import type { Place } from "../table/useTable";
import { t, tCount } from "../words/language";
import { blocked, loadBlocked, setBlocked } from "./blocks";
import { reporting } from "./ReportDialog";

function Row({ player, children }: { player: Player; children?: ComponentChildren }) {
  const { run } = useAction();
  const isBlocked = blocked.use().some(({ id }) => id === player.id);
  return (
    <li>
      <bdi>{player.name}</bdi>
      <span class="buttons">
        {children}
        <button type="button" onClick={() => run(() => setBlocked(player, !isBlocked))}>
          {isBlocked ? t("Unblock") : t("Block")}
        </button>
      </span>
    </li>
  );
}

export function OtherPlayers({ table, place }: { table: Table; place: Place }) {
  const { run } = useAction();
  const others = table.seats.flatMap(({ player }) => (player?.id && !isMe(player) ? [player] : []));
  if (!others.length) return null;
  return (
    <details class="muted" onToggle={({ currentTarget }) => currentTarget.open && run(loadBlocked)}>
      <summary>{isOpen("ReportPlayer") ? t("Report or block a player") : t("Block a player")}</summary>
      <ul>
        {others.map((player) => (
          <Row key={player.id} player={player}>
            {isOpen("ReportPlayer") && (
              <button type="button" onClick={() => reporting.set({ player, place })}>
                {t("Report")}
              </button>
            )}
          </Row>
        ))}
      </ul>
    </details>
  );
}

export function BlockedPlayers() {
  useAnswer(loadBlocked, []);
  const players = blocked.use();
  if (!players.length) return null;
  return (
    <details class="muted">
      <summary>{tCount(players.length, "{count} blocked player", "{count} blocked players")}</summary>
      <ul>
        {players.map((player) => (
          <Row key={player.id} player={player} />
        ))}
      </ul>
    </details>
  );
}
