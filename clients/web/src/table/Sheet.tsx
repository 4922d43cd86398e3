import { allPages, type View } from "@cardhall/client";
import { useState } from "preact/hooks";
import { tables } from "../api/clients";
import { explain } from "../api/errors";
import { useAnswer } from "../api/hooks";
import { t, tIn } from "../words/language";
import { sidesOf } from "../words/text";
import { DealItems, SideName } from "./DealScore";
import type { Place } from "./useTable";

/** The running scores deal by deal, and the account of the deal that is picked. */
export function Sheet({ place, view }: { place: Place; view: View }) {
  const [picked, setPicked] = useState<number | undefined>(undefined);
  const pages = useAnswer(
    () => allPages((paging) => tables.listSheetRows({ ...place, ...paging })),
    [view.standing?.deals],
  );
  const rows = pages.value?.flatMap((page) => page.rows) ?? [];
  const shown = rows.at(picked ?? -1);
  const sides = sidesOf(view.table!);
  if (!shown)
    return <p class="quiet">{pages.error ? explain(pages.error) : t("No deal has been scored yet.")}</p>;
  return (
    <div class="scrolls" tabIndex={0} role="group" aria-label={t("The score sheet")}>
      <table class="figures">
        <caption>{t("Running totals after each deal")}</caption>
        <thead>
          <tr>
            <th>{t("Deal")}</th>
            {sides.map((side) => (
              <th>
                <SideName seats={side} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, number) => (
            <tr>
              <th>
                <button class="plain" aria-pressed={row === shown} onClick={() => setPicked(number)}>
                  {number + 1}
                </button>
              </th>
              {sides.map(([seat = 0]) => (
                <td>
                  {row.standing?.writtenScores[seat]}
                  {row.gameWinners.includes(seat) && <b> {tIn("won on the way to a match", "game")}</b>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <h2>{t("The points of deal {number}", { number: shown.standing?.deals ?? 0 })}</h2>
      <DealItems row={shown} table={view.table!} />
    </div>
  );
}
