import { useAction } from "../api/hooks";
import { muted, setMuted } from "../api/session";
import { t, tCount } from "../words/language";

/** The server sends none of a muted player's lines, so this list is the way to hear them again. */
export function MutedPlayers({ open }: { open?: boolean }) {
  const players = muted.use();
  const { run } = useAction();
  if (!players.length) return null;
  return (
    <details class="muted" open={open}>
      <summary>{tCount(players.length, "{count} muted player", "{count} muted players")}</summary>
      <ul>
        {players.map((player) => (
          <li key={player.id}>
            <bdi>{player.name}</bdi>
            <button type="button" onClick={() => run(() => setMuted(player, false))}>
              {t("Unmute")}
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
