import {
  type Entrant,
  EntrantStatus,
  type ReplacedMember,
  type Tournament,
  TournamentStatus,
  type WatchTournamentResponse,
} from "@cardhall/client";
import { useEffect, useState } from "preact/hooks";
import { tournaments } from "../api/clients";
import { useStream } from "../api/hooks";
import { me } from "../api/session";
import { go, link, route, type Route } from "../page/route";

/** A player is led only to a table that they have not opened, so they can look at the standings as they play. */
const opened = new Set<string>();
const noteTable = ({ page, id }: Route) => page === "table" && opened.add(id);
noteTable(route.value);
route.listen(noteTable);

export function isOver({ status }: Tournament): boolean {
  return status === TournamentStatus.FINISHED || status === TournamentStatus.CANCELLED;
}

export function directs({ organiser }: Tournament): boolean {
  return organiser === me.value?.id;
}

export function isIn({ status }: Entrant): boolean {
  return status === EntrantStatus.ENTERED || status === EntrantStatus.PENDING;
}

/** The entrant in which the player holds a seat. */
export function ownEntrant({ entrants }: Tournament): Entrant | undefined {
  return entrants.findLast(({ members }) => members.some(({ playerId }) => playerId === me.value?.id));
}

/** The player's seat, while a substitute holds it. */
export function lentSeat({ entrants }: Tournament): (ReplacedMember & { entrant: Entrant }) | undefined {
  return entrants
    .flatMap((entrant) => entrant.replaced.map((each) => ({ ...each, entrant })))
    .find(({ member }) => member?.playerId === me.value?.id);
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
  const [table, isReplaced] = tournament ? [ownTable(tournament), Boolean(lentSeat(tournament))] : [];
  useEffect(() => {
    if (isReplaced) opened.clear(); // so that they are led back with their seat
  }, [isReplaced]);
  useEffect(() => {
    if (!table || opened.has(table)) return;
    const timer = setTimeout(() => go(link("table", table)), pause);
    return () => clearTimeout(timer);
  }, [table]);
  return { tournament, standings: news?.standings, refusal };
}
