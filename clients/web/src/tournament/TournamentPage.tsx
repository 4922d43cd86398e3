import { EntrantStatus, type Tournament, TournamentStatus as Status } from "@cardhall/client";
import { tournaments } from "../api/clients";
import { gameOf } from "../api/hall";
import { useAction } from "../api/hooks";
import { me } from "../api/session";
import { Confirmed, ShareLink } from "../page/controls";
import { Pending } from "../page/messages";
import { link, wholeLink } from "../page/route";
import { useTitle } from "../page/title";
import { Entries, EntryForm, Leave, PartnerLink } from "./Entries";
import { FORMATS } from "./NewTournament";
import { entrantNames, Results } from "./Results";
import { StandingsTable } from "./StandingsTable";
import { isOver, nameOf, ownEntrant, ownTable, useTournament } from "./useTournament";

const MAX_TABLES_SHOWN = 40;

function progressOf({ status, round, boardsPlayed, boardsPlanned }: Tournament): string {
  const boards = `${boardsPlayed} of ${boardsPlanned} boards are played.`;
  return {
    [Status.UNSPECIFIED]: "",
    [Status.OPEN]: "Entries are open.",
    [Status.RUNNING]: `Round ${round} is in play. ${boards}`,
    [Status.PAUSED]: `Paused in round ${round}. ${boards}`,
    [Status.BETWEEN_ROUNDS]: `Round ${round} is over. The director starts the next.`,
    [Status.FINISHED]: "It is over, and these are the final standings.",
    [Status.CANCELLED]: "It was cancelled. The results so far stand.",
  }[status];
}

function Direction({ tournament: { id: tournamentId, status, round } }: { tournament: Tournament }) {
  const { run, busy } = useAction();
  const next = status === Status.BETWEEN_ROUNDS ? round + 1 : 0;
  return (
    <div class="buttons">
      {status === Status.RUNNING ? (
        <button onClick={() => run(() => tournaments.pauseTournament({ tournamentId }))}>Pause</button>
      ) : (
        <button
          class="primary"
          disabled={busy}
          onClick={() => run(() => tournaments.startTournament({ tournamentId, round: next }))}
        >
          {status === Status.PAUSED ? "Go on" : `Start round ${next || 1}`}
        </button>
      )}
      <Confirmed
        label="Call it off"
        question="End the tournament and its tables?"
        onConfirm={() => run(() => tournaments.cancelTournament({ tournamentId }))}
      />
    </div>
  );
}

function OwnPart({ tournament, code }: { tournament: Tournament; code: string }) {
  const [entrant, table] = [ownEntrant(tournament), ownTable(tournament)];
  const isOpen = tournament.status === Status.OPEN;
  if (!entrant) return isOpen ? <EntryForm tournament={tournament} code={code} /> : null;
  if (table) {
    return (
      <a class="button primary" href={link("table", table)}>
        Go to your table
      </a>
    );
  }
  if (entrant.status === EntrantStatus.REMOVED || entrant.status === EntrantStatus.WITHDRAWN) {
    return (
      <>
        <p>You are out of this tournament.</p>
        {isOpen && <EntryForm tournament={tournament} code={code} />}
      </>
    );
  }
  return (
    <>
      {entrant.status === EntrantStatus.PENDING ? (
        <p>Your entry waits for the director.</p>
      ) : (
        <p>
          {tournament.byes.includes(entrant.number) ? "You sit this round out." : "You are in."} Keep this
          page open, and it will lead you to your table.
        </p>
      )}
      {isOpen && entrant.members.length < tournament.playersPerEntrant && (
        <PartnerLink key={entrant.number} id={tournament.id} offered={code} />
      )}
      <Leave tournament={tournament} />
    </>
  );
}

export function TournamentPage({ id, code }: { id: string; code: string }) {
  const { tournament, standings, refusal } = useTournament(id, 0);
  useTitle(tournament ? nameOf(tournament) : "Tournament");
  if (refusal || !tournament) return <Pending error={refusal} />;
  const { settings, status, openTables, entryCodes } = tournament;
  const directs = tournament.organiser === me.value?.id;
  return (
    <main class="page medium stack">
      <div>
        <h1>{nameOf(tournament)}</h1>
        <p class="lead">
          {gameOf(settings!.game).name} · {FORMATS.find(([format]) => format === settings!.format)?.[1]}
        </p>
      </div>
      <section class="box stack" aria-label="Progress">
        <h2 aria-live="polite">{progressOf(tournament)}</h2>
        {!isOver(tournament) && <OwnPart tournament={tournament} code={code} />}
        {status === Status.OPEN && <ShareLink label="Entry link" url={wholeLink(link("tournament", id))} />}
        {status === Status.OPEN && entryCodes.length > 0 && (
          <p>Unused entry codes: {entryCodes.join(", ")}</p>
        )}
        {directs && !isOver(tournament) && <Direction tournament={tournament} />}
      </section>
      {status !== Status.OPEN && standings && (
        <section class="box">
          <h2>Standings</h2>
          <StandingsTable standings={standings} own={ownEntrant(tournament)?.number} />
        </section>
      )}
      {openTables.length > 0 && (
        <section class="box">
          <h2>Tables in play</h2>
          <ul class="list">
            {openTables.slice(0, MAX_TABLES_SHOWN).map(({ tableId, entrants }) => (
              <li key={tableId}>
                <a href={link("table", tableId)}>{entrantNames(tournament, entrants).join(", ")}</a>
              </li>
            ))}
          </ul>
        </section>
      )}
      {(settings?.club || isOver(tournament)) && <Results tournament={tournament} directs={directs} />}
      <Entries tournament={tournament} directs={directs} />
    </main>
  );
}
