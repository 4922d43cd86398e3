import { allPages, type View } from "@cardhall/client";
import { useState } from "preact/hooks";
import { tables } from "../api/clients";
import { explain } from "../api/errors";
import { useAnswer } from "../api/hooks";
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
    return <p class="quiet">{pages.error ? explain(pages.error) : "No deal has been scored yet."}</p>;
  return (
    <div class="scrolls" tabIndex={0} role="group" aria-label="The score sheet">
      <table class="figures">
        <thead>
          <tr>
            <th>Deal</th>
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
                  {row.gameWinners.includes(seat) && <b> game</b>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <h2>Deal {shown.standing?.deals}</h2>
      <DealItems row={shown} table={view.table!} />
    </div>
  );
}
