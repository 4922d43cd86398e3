import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { type Ticket, TicketStatus } from "@cardhall/client";
import { useState } from "preact/hooks";
import { lobby } from "../api/clients";
import { explain, hasReason } from "../api/errors";
import { useStream } from "../api/hooks";
import { Dialog } from "../page/controls";
import { go, link } from "../page/route";
import { t, tCount } from "../words/language";
import { type Terms, termsInWords } from "./terms";

const POLL_MS = 700;
const POLLS_PER_RENEWAL = 2;
/** A page that is closed, asleep or cut off for so long loses its ticket, and is not seated in its absence. */
const LEASE_MS = 6000;
const BOTS_AFTER_SECONDS = 30;

async function withdraw(game: string): Promise<Ticket | undefined> {
  try {
    return (await lobby.cancelQuickMatch({ game })).ticket;
  } catch (error) {
    if (!hasReason(error, "UNKNOWN_TICKET")) throw error;
  }
}

/** Waits for a match, and gives its table's id. It takes the place of any earlier search for the game. */
async function seek(terms: Terms, signal: AbortSignal): Promise<string | undefined> {
  const { game } = terms;
  const request = {
    ...terms,
    botsAfter: terms.rated ? undefined : durationFromMs(BOTS_AFTER_SECONDS * 1000),
    lease: durationFromMs(LEASE_MS),
    requestId: crypto.getRandomValues(new Uint32Array(3)).join("-"),
  };
  await withdraw(game);
  let { ticket } = await lobby.enterQuickMatch(request, { signal });
  const own = ticket?.id;
  for (let polls = 1; ticket?.status === TicketStatus.WAITING; polls++) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    ({ ticket } = await lobby.getTicket({ game }, { signal }));
    if (ticket?.id !== own) return undefined;
    if (polls % POLLS_PER_RENEWAL === 0) ({ ticket } = await lobby.enterQuickMatch(request, { signal }));
  }
  return ticket?.tableId;
}

export function QuickMatch({ terms, onClose }: { terms: Terms; onClose: () => void }) {
  const [searches, setSearches] = useState(0);
  const [hasEnded, setEnded] = useState(false);
  const refusal = useStream(
    async (signal) => {
      // If this comes too late, the banner tells of the match. If it does not get through, the lease runs out.
      const leave = () => void (isSeeking && withdraw(terms.game).catch(() => {}));
      let isSeeking = true;
      signal.addEventListener("abort", leave);
      addEventListener("pagehide", leave, { signal });
      setEnded(false);
      const tableId = await seek(terms, signal);
      isSeeking = false;
      if (tableId) go(link("table", tableId));
      else setEnded(true);
    },
    [searches],
  );
  const failure = refusal
    ? explain(refusal)
    : hasEnded &&
      t("The search has ended. It stops if nobody is found, or if this page loses its connection.");
  return (
    <Dialog title={t("Quick match")} onClose={onClose}>
      <p role="status">{failure || t("Looking for players who want the same match.")}</p>
      <p class="quiet">{termsInWords(terms).join(" · ")}</p>
      {!failure && !terms.rated && (
        <p>
          {tCount(
            BOTS_AFTER_SECONDS,
            "Bots fill the empty seats after {count} second.",
            "Bots fill the empty seats after {count} seconds.",
          )}
        </p>
      )}
      {!failure && <progress aria-label={t("Looking for players")} />}
      <div class="buttons">
        <button onClick={onClose}>{failure ? t("Close") : t("Cancel")}</button>
        {failure && (
          <button class="primary" onClick={() => setSearches(searches + 1)}>
            {t("Search again")}
          </button>
        )}
      </div>
    </Dialog>
  );
}
