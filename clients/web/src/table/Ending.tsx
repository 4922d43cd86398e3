import type { View } from "@cardhall/client";
import { lobby } from "../api/clients";
import { useAction } from "../api/hooks";
import { sitDown } from "../api/seating";
import { invitationsAmong, useNotices } from "../lobby/Invitations";
import { link } from "../page/route";
import { useTournament } from "../tournament/useTournament";
import { MatchEnd } from "./MatchEnd";
import { RatingChange } from "./RatingChange";

const READING_MS = 6000;

function Rematch({ tableId }: { tableId: string }) {
  const { run, busy } = useAction();
  const offered = invitationsAmong(useNotices()).some((notice) => notice.table?.rematchOf === tableId);
  const rematch = async () => {
    const { table } = await lobby.rematch({ tableId });
    await sitDown(table!);
  };
  return (
    <button class="primary" disabled={busy} onClick={() => run(rematch)} aria-live="polite">
      {offered ? "Accept the rematch" : "Rematch"}
    </button>
  );
}

function BackToTournament({ id }: { id: string }) {
  useTournament(id, READING_MS);
  return (
    <a class="button primary" href={link("tournament", id)}>
      To the standings
    </a>
  );
}

export function Ending({ view, code }: { view: View; code: string }) {
  const table = view.table!;
  return (
    <MatchEnd view={view} note={table.rated && view.seat !== undefined && <RatingChange table={table} />}>
      {table.board ? (
        <BackToTournament id={table.board.tournamentId} />
      ) : (
        view.seat !== undefined && <Rematch tableId={table.id} />
      )}
      <a class="button" href={link("replay", table.id, { code, seat: view.seat?.toString() ?? "" })}>
        Replay
      </a>
      <a class="button" href="#/">
        Lobby
      </a>
    </MatchEnd>
  );
}
