import { EndReason, type Table } from "@cardhall/client";
import { gameOf } from "../api/hall";
import { link } from "../page/route";
import { t } from "../words/language";

function whyClosed({ result, rematchOf }: Table): string {
  if (result?.reason === EndReason.ABANDONED) return t("Too few players came, so the table was closed.");
  return rematchOf
    ? t("The rematch has been called off.")
    : t("The table was closed before its match began.");
}

export function NeverBegun({ table }: { table: Table }) {
  return (
    <main class="page narrow dead-end">
      <h1>{gameOf(table.game).name}</h1>
      <p role="status">{whyClosed(table)}</p>
      <div class="buttons">
        <a class="button primary" href={link("game", table.game)}>
          {t("Open a new table")}
        </a>
        <a class="button" href="#/">
          {t("Lobby")}
        </a>
      </div>
    </main>
  );
}
