import type { JsonValue } from "@bufbuild/protobuf";
import type { PlayerClient } from "@cardhall/client";

/** Saves all that is held about a player as a JSON file, with a list for each kind of item. */
export async function downloadData(moderation: PlayerClient["moderation"], playerId = ""): Promise<void> {
  const held: Record<string, JsonValue[]> = {};
  let pageToken = "";
  do {
    const page = await moderation.exportPlayer({ playerId, pageToken });
    for (const { kind, data } of page.items) (held[kind] ??= []).push(data ?? {});
    pageToken = page.nextPageToken;
  } while (pageToken);
  const href = URL.createObjectURL(new Blob([JSON.stringify(held, null, 2)], { type: "application/json" }));
  Object.assign(document.createElement("a"), {
    href,
    download: `cardhall-${playerId || "player"}.json`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
