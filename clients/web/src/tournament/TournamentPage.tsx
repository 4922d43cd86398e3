import { Format, type Tournament, TournamentStatus as Status } from "@cardhall/client";
import { ShareLink } from "../page/controls";
import { Pending } from "../page/messages";
import { link, wholeLink } from "../page/route";
import { useTitle } from "../page/title";
import { t, tRich } from "../words/language";
import { Direction } from "./Direction";
import { Entries, useVolunteer } from "./Entries";
import { kindOf, nameOf, written } from "./names";
import { OwnPart } from "./OwnPart";
import { Results } from "./Results";
import { Round } from "./Round";
import { StandingsTable } from "./StandingsTable";
import { directs, isOver, lentSeat, ownEntrant, useTournament } from "./useTournament";
import "../styles/club.css";

function progressOf({ status, round, settings }: Tournament): string {
  const rounds = settings?.format === Format.SWISS ? settings.rounds : 0;
  return {
    [Status.UNSPECIFIED]: "",
    [Status.OPEN]: t("Entries are open."),
    [Status.RUNNING]: rounds
      ? t("Round {round} of {rounds} is in play.", { round, rounds })
      : t("Round {round} is in play.", { round }),
    [Status.PAUSED]: t("Round {round} is paused. Tables in play go on, but no new one opens.", { round }),
    [Status.BETWEEN_ROUNDS]: t("Round {round} is over. The director starts the next.", { round }),
    [Status.FINISHED]: t("It is over, and these are the final standings."),
    [Status.CANCELLED]: round
      ? t("It was called off. The results so far stand.")
      : t("It was called off before it began."),
  }[status];
}

function Invite({ tournament: { id, entryCodes } }: { tournament: Tournament }) {
  return (
    <>
      <ShareLink label={t("Entry link")} url={wholeLink(link("tournament", id))} />
      {entryCodes.length > 0 && (
        <details>
          <summary>{t("Unused entry codes")}</summary>
          <p>{entryCodes.join(", ")}</p>
        </details>
      )}
    </>
  );
}

function DirectorsPart({ tournament }: { tournament: Tournament }) {
  const volunteer = useVolunteer(tournament);
  return (
    <>
      {tournament.status === Status.OPEN && <Invite tournament={tournament} />}
      <Direction tournament={tournament} />
      {volunteer && (
        <p class="hint">
          {tRich("{name} offers to play as a substitute. Pick a seat in the list of entrants.", {
            name: <bdi>{volunteer.name}</bdi>,
          })}
        </p>
      )}
    </>
  );
}

export function TournamentPage({ id, code }: { id: string; code: string }) {
  const { tournament, standings, refusal } = useTournament(id, 0);
  useTitle(tournament ? nameOf(tournament) : t("Tournament"));
  if (refusal || !tournament) return <Pending error={refusal} />;
  const { settings, status, round, boardsPlayed, boardsPlanned } = tournament;
  const isLive = !isOver(tournament);
  const hasPlace = Boolean(ownEntrant(tournament) ?? lentSeat(tournament));
  const ownPart = <OwnPart {...{ tournament, standings, code }} />;
  return (
    <main class="page medium stack tournament">
      <div>
        <h1>{nameOf(tournament)}</h1>
        <p class="lead">{kindOf(settings!)}</p>
      </div>
      <section class="box stack" aria-label={t("Progress")}>
        <h2 aria-live="polite">{progressOf(tournament)}</h2>
        {isLive && round > 0 && !settings?.club && (
          <p>
            {t("Boards played: {played} of {planned}", {
              played: written(boardsPlayed),
              planned: written(boardsPlanned),
            })}
          </p>
        )}
        {isLive && (directs(tournament) ? <DirectorsPart tournament={tournament} /> : ownPart)}
      </section>
      {isLive && directs(tournament) && (status === Status.OPEN || hasPlace) && (
        <section class="box stack">
          <h2>{t("Your own entry")}</h2>
          {!hasPlace && <p class="quiet">{t("As the director you may play too, but need not.")}</p>}
          {ownPart}
        </section>
      )}
      {isLive && settings?.club && <Round tournament={tournament} />}
      {round > 0 && standings && <StandingsTable {...{ tournament, standings }} />}
      <Entries tournament={tournament} />
      <Results tournament={tournament} />
      {isLive && !settings?.club && <Round tournament={tournament} />}
    </main>
  );
}
