import type { MessageInitShape } from "@bufbuild/protobuf";
import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { type EnterQuickMatchRequestSchema, type Ticket, TicketStatus } from "@cardhall/client";
import { useEffect, useState } from "preact/hooks";
import { lobby } from "../api/clients";
import { explain } from "../api/errors";
import { Dialog } from "../page/controls";
import { go, link } from "../page/route";

const POLL_MS = 700;
const BOTS_AFTER_SECONDS = 30;

type Wish = MessageInitShape<typeof EnterQuickMatchRequestSchema> & { game: string };

/** Waits for a match, and goes to its table. A ticket is withdrawn on leaving, unless it is matched by then. */
async function seek(wish: Wish, leaving: AbortSignal): Promise<Ticket | undefined> {
  const { game } = wish;
  const botsAfter = wish.rated ? undefined : durationFromMs(BOTS_AFTER_SECONDS * 1000);
  let { ticket } = await lobby.enterQuickMatch({ ...wish, botsAfter });
  while (ticket?.status === TicketStatus.WAITING) {
    await new Promise((resolve) => {
      setTimeout(resolve, POLL_MS);
      leaving.onabort = resolve;
    });
    ({ ticket } = await (leaving.aborted ? lobby.cancelQuickMatch({ game }) : lobby.getTicket({ game })));
  }
  if (ticket?.status === TicketStatus.MATCHED) go(link("table", ticket.tableId));
  return ticket;
}

export function QuickMatch({ wish, onClose }: { wish: Wish; onClose: () => void }) {
  const [failure, setFailure] = useState("");
  useEffect(() => {
    const leaving = new AbortController();
    const leave = () => leaving.abort();
    addEventListener("pagehide", leave);
    seek(wish, leaving.signal).then(
      (ticket) => ticket?.status !== TicketStatus.MATCHED && setFailure("No match was found."),
      (error: unknown) => setFailure(explain(error)),
    );
    return () => {
      removeEventListener("pagehide", leave);
      leave();
    };
  }, []);
  const bots = wish.rated ? "" : ` Bots fill the empty seats after ${BOTS_AFTER_SECONDS} seconds.`;
  return (
    <Dialog title="Quick match" onClose={onClose}>
      <p role="status">{failure || `Looking for players who want the same game.${bots}`}</p>
      {!failure && <progress aria-label="Looking" />}
      <div class="buttons">
        <button onClick={onClose}>{failure ? "Close" : "Cancel"}</button>
      </div>
    </Dialog>
  );
}
