import { type Table, type View } from "@cardhall/client";
import { missedAt } from "../alerts/alerts";
import { lobby } from "../api/clients";
import { isOpen } from "../api/hall";
import { useAction } from "../api/hooks";
import { sitDown } from "../api/seating";
import { link } from "../page/route";
import { useTournament } from "../tournament/useTournament";
import { t } from "../words/language";
import { MatchEnd } from "./MatchEnd";
import { RatingChange } from "./RatingChange";
import { useRematch } from "./useRematch";

const READING_MS = 6000;

function RematchButtons({ tableId, offered }: { tableId: string; offered?: Table }) {
  const { run, busy } = useAction();
  const rematch = async () => {
    const { table, invitationCode } = await lobby.rematch({ tableId });
    await sitDown(table!, invitationCode);
  };
  return (
    <>
      <button class="primary" disabled={busy} onClick={() => run(rematch)}>
        {offered ? t("Accept the rematch") : t("Rematch")}
      </button>
      {offered && (
        <button disabled={busy} onClick={() => run(() => lobby.declineInvitation({ tableId: offered.id }))}>
          {t("Decline")}
        </button>
      )}
    </>
  );
}

function BackToTournament({ id }: { id: string }) {
  useTournament(id, READING_MS);
  return (
    <a class="button primary" href={link("tournament", id)}>
      {t("To the standings")}
    </a>
  );
}

export function Ending({ view, code }: { view: View; code: string }) {
  const table = view.table!;
  const seated = view.seat !== undefined;
  const { offered, news } = useRematch(table.id);
  const note = (
    <>
      {table.seats[view.seat ?? -1]?.away && <p class="hint">{missedAt(table)}</p>}
      {table.rated && seated && <RatingChange table={table} />}
      <div aria-live="polite">{news && <p class="hint">{news}</p>}</div>
    </>
  );
  return (
    <MatchEnd view={view} note={note}>
      {table.board ? (
        <BackToTournament id={table.board.tournamentId} />
      ) : (
        seated && isOpen("Rematch") && <RematchButtons tableId={table.id} offered={offered} />
      )}
      <a class="button" href={link("replay", table.id, { code, seat: view.seat?.toString() ?? "" })}>
        {t("Replay")}
      </a>
      <a class="button" href="#/">
        {t("Lobby")}
      </a>
    </MatchEnd>
  );
}
