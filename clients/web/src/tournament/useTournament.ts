import {
  type Entrant,
  type Tournament,
  TournamentStatus,
  type WatchTournamentResponse,
} from "@cardhall/client";
import { useEffect, useState } from "preact/hooks";
import { tournaments } from "../api/clients";
import { useStream } from "../api/hooks";
import { me } from "../api/session";
import { go, link, route } from "../page/route";
import { kept } from "../page/store";

const MAX_VISITED = 5;

export const visited = kept<{ id: string; name: string }[]>("tournaments", []);
/** A player is led to each table once, so that they can look at the standings while they play. */
let ledTo = "";

export function isOver({ status }: Tournament): boolean {
  return status === TournamentStatus.FINISHED || status === TournamentStatus.CANCELLED;
}

export function nameOf({ settings }: Tournament): string {
  return settings?.name || (settings?.club ? "Club evening" : "Tournament");
}

export function ownEntrant({ entrants }: Tournament): Entrant | undefined {
  return entrants.findLast(({ members }) => members.some(({ playerId }) => playerId === me.value?.id));
}

export function ownTable(tournament: Tournament): string | undefined {
  const number = ownEntrant(tournament)?.number ?? -1;
  return tournament.openTables.find(({ entrants }) => entrants.includes(number))?.tableId;
}

/** Follows a tournament, corrections after its end too, and leads the player to their next table. */
export function useTournament(id: string, pause: number) {
  const [news, setNews] = useState<WatchTournamentResponse | undefined>(undefined);
  const refusal = useStream(
    async (signal) => {
      for await (const update of tournaments.watchTournament(
        { tournamentId: id, pastTheEnd: true },
        { signal },
      )) {
        if (update.tournament) setNews(update);
      }
    },
    [id],
  );
  const tournament = news?.tournament;
  const [name, table] = tournament ? [nameOf(tournament), ownTable(tournament)] : [];
  useEffect(() => {
    if (name)
      visited.set([{ id, name }, ...visited.value.filter((each) => each.id !== id)].slice(0, MAX_VISITED));
  }, [name]);
  useEffect(() => {
    if (table === route.value.id) ledTo = table;
    if (!table || table === ledTo) return;
    const timer = setTimeout(() => go(link("table", (ledTo = table))), pause);
    return () => clearTimeout(timer);
  }, [table]);
  return { tournament, standings: news?.standings, refusal };
}
