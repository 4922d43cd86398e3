import type { Table } from "@cardhall/client";
import { go, link } from "../page/route";
import { kept } from "../page/store";
import { client } from "./clients";

const MAX_PLEDGES = 100;

/** What this browser saw and added as it sat down, to hold the table's record against. */
export const pledges = kept<{ tableId: string; commitment: string; entropy: string }[]>("pledges", []);

export async function sitDown({ id: tableId }: Table, invitationCode = "", seat?: number): Promise<void> {
  const earlier = pledges.value.find((pledge) => pledge.tableId === tableId);
  const { commitment, entropy } = await client.join({
    tableId,
    invitationCode,
    seat,
    entropy: earlier?.entropy,
  });
  if (!earlier) pledges.set([{ tableId, commitment, entropy }, ...pledges.value].slice(0, MAX_PLEDGES));
  go(link("table", tableId, { code: invitationCode }));
}
