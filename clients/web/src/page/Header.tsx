import { useState } from "preact/hooks";
import { online } from "../api/clients";
import { me } from "../api/session";
import { t } from "../words/language";
import { Settings } from "./Settings";

export function Header() {
  const player = me.use();
  const [open, setOpen] = useState(false);
  return (
    <header class="top">
      <a class="brand" href="#/" aria-label="cardhall">
        <img src="icon.svg" alt="" width={26} height={26} />
        <span>cardhall</span>
      </a>
      <span role="status">{!online.use() && <span class="offline">{t("Offline. Reconnecting…")}</span>}</span>
      {player && (
        <button
          class="plain who"
          aria-label={t("{name}: settings", { name: player.name })}
          onClick={() => setOpen(true)}
        >
          <span>{player.name}</span>
          <svg viewBox="0 0 20 20" width={18} height={18} aria-hidden="true">
            <path d="M2 5h16M2 10h16M2 15h16M7 3v4M13 8v4M6 13v4" stroke="currentColor" stroke-width={1.8} />
          </svg>
        </button>
      )}
      {player && open && <Settings name={player.name} onClose={() => setOpen(false)} />}
    </header>
  );
}
