import type { View } from "@cardhall/client";
import type { ComponentChildren } from "preact";
import { t, tIn } from "../words/language";
import { sidesOf } from "../words/text";
import { Words } from "../words/Words";
import { DealItems, Outcome, SideName } from "./DealScore";

/** The sides by their places, which go by the games won and then by the score. */
function Totals({ view: { table, standing, seat } }: { view: View }) {
  const places = table!.result?.places ?? [];
  if (!standing || !(places.length || standing.deals)) return null;
  const sides = sidesOf(table!).sort(([one = 0], [other = 0]) => (places[one] ?? 0) - (places[other] ?? 0));
  const hasGames = standing.games.some((won) => won > 0);
  return (
    <table class="figures totals" aria-label={t("The totals")}>
      <thead>
        <tr>
          {places.length > 0 && <th class="centred">{t("Place")}</th>}
          <th class="text">{t("Player")}</th>
          {hasGames && <th>{tIn("won on the way to a match", "Games")}</th>}
          <th>{hasGames ? t("Score") : t("Total")}</th>
        </tr>
      </thead>
      <tbody>
        {sides.map((side) => (
          <tr class={side.includes(seat ?? -1) ? "own" : ""}>
            {places.length > 0 && <td class="centred">{places[side[0]!]}</td>}
            <th class="text">
              <SideName seats={side} />
            </th>
            {hasGames && <td>{standing.games[side[0]!]}</td>}
            <td>{standing.writtenScores[side[0]!]}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  view: View;
  /** Stands above the totals. */
  note?: ComponentChildren;
  children?: ComponentChildren;
}

export function MatchEnd({ view, note, children }: Props) {
  const table = view.table!;
  const phrases = [table.result?.summary, ...(table.result?.remarks ?? [])];
  const title = phrases.map((phrase, place) => [place > 0 && ". ", <Words phrase={phrase} />]);
  const figures = (
    <>
      {note}
      <Totals view={view} />
      {view.lastDeal && (
        <details>
          <summary>{t("The last deal")}</summary>
          <DealItems row={view.lastDeal} table={table} />
        </details>
      )}
    </>
  );
  return <Outcome {...{ title, figures, children }} label={t("The result")} />;
}
