import type { Table } from "@v1/table_pb";
import { go, link } from "../page/route";
import { kept } from "../page/store";
import { randomText, tables } from "./clients";

const MAX_PLEDGES = 100;

/** What this browser saw and added as it sat down, to hold the table's record against. */
export const pledges = kept<{ tableId: string; commitment: string; entropy: string }[]>("pledges", []);

/** Takes a seat, adding randomness that was drawn after the table had committed to its seed. */
export async function sitDown(table: Table, invitationCode = "", seat?: number): Promise<void> {
  const { id: tableId, commitment } = table;
  const earlier = pledges.value.find((pledge) => pledge.tableId === tableId);
  const entropy = earlier?.entropy ?? randomText();
  await tables.joinTable({ tableId, invitationCode, seat, entropy });
  if (!earlier) pledges.set([{ tableId, commitment, entropy }, ...pledges.value].slice(0, MAX_PLEDGES));
  go(link("table", tableId, { code: invitationCode }));
}
