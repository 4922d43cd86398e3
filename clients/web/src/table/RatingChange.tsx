import { MatchRating, type Table } from "@cardhall/client";
import { ratings } from "../api/clients";
import { useAnswer } from "../api/hooks";
import { t } from "../words/language";
import { signed } from "../words/text";

/** A rating moves a moment after its match. */
const PAUSES_MS = [0, 250, 500, 1000, 2000, 4000, 8000, 16_000];

async function newsOf(tableId: string): Promise<string | undefined> {
  for (const pause of PAUSES_MS) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const { status, change } = await ratings.getMatchRating({ tableId });
    if (status === MatchRating.PENDING) continue;
    if (status === MatchRating.MET_TOO_OFTEN)
      return t("This match is not rated, since its players have met too often today.");
    const { before = 0, after = 0 } = change ?? {};
    const step = signed(String(after - before));
    return change && t("Your rating goes from {before} to {after} ({step}).", { before, after, step });
  }
}

/** What a finished table did to the player's rating. It says nothing until it knows. */
export function RatingChange({ table }: { table: Table }) {
  return (
    <p class="rating-change" role="status">
      {useAnswer(() => newsOf(table.id), [table.id]).value}
    </p>
  );
}
