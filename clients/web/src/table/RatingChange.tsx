import type { Table } from "@v1/table_pb";
import { ratings } from "../api/clients";
import { useAnswer } from "../api/hooks";
import { signed } from "../words/text";

/** A rating moves a moment after its match, or not at all if the match does not count. */
const PAUSES_MS = [0, 250, 500, 1000, 2000, 4000, 8000, 16_000];

async function changeBy({ id, game }: Table) {
  for (const pause of PAUSES_MS) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const { changes } = await ratings.listRatingHistory({ game });
    const change = changes.find(({ tableId }) => tableId === id);
    if (change) return change;
  }
}

/** What a finished table did to the player's rating. It says nothing until it knows. */
export function RatingChange({ table }: { table: Table }) {
  const { value } = useAnswer(() => changeBy(table), [table.id]);
  const { before = 0, after = 0 } = value ?? {};
  return (
    <p class="rating-change" role="status">
      {value && `Your rating goes from ${before} to ${after} (${signed(String(after - before))}).`}
    </p>
  );
}
