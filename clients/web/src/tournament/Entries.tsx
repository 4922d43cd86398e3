// The list of entrants, with what the director can do to each.
import { type Entrant, Entrants, EntrantStatus, type Tournament, TournamentStatus } from "@cardhall/client";
import { tournaments } from "../api/clients";
import { useAction } from "../api/hooks";
import { Confirmed } from "../page/controls";
import { route } from "../page/route";
import { t, tIn } from "../words/language";
import { USUAL_BOT } from "./Direction";
import { entrantName, memberName } from "./names";
import { directs, isIn, isOver, ownEntrant } from "./useTournament";

interface Volunteer {
  playerId: string;
  name: string;
}

interface Props {
  tournament: Tournament;
  entrant: Entrant;
}

/** The latecomer whose link the director has opened, until they have a seat. */
export function useVolunteer(tournament: Tournament): Volunteer | undefined {
  const { query } = route.use();
  const [playerId, name] = [query.get("substitute"), query.get("name")?.slice(0, 64)];
  const hasSeat = tournament.entrants.some(
    ({ status, members }) =>
      status !== EntrantStatus.REMOVED && members.some((member) => member.playerId === playerId),
  );
  return playerId && name && !hasSeat && directs(tournament) ? { playerId, name } : undefined;
}

export function substitutions({ replaced, members, memberNames }: Entrant): string[] {
  return replaced.map(({ place, member, name }) =>
    t("{substitute} plays in place of {name}", {
      substitute: memberName(members[place], memberNames[place]),
      name: memberName(member, name),
    }),
  );
}

function SeatButtons({ tournament, entrant, place }: Props & { place: number }) {
  const { run } = useAction();
  const volunteer = useVolunteer(tournament);
  const holder = entrant.members[place]!;
  const name = memberName(holder, entrant.memberNames[place]);
  const owner = entrant.replaced.find((each) => each.place === place);
  const seat = (substitute: { playerId?: string; bot?: string }) => () =>
    run(() =>
      tournaments.seatSubstitute({
        tournamentId: tournament.id,
        entrant: entrant.number,
        member: place,
        substitute,
      }),
    );
  return (
    <>
      {owner?.member?.playerId && (
        <button onClick={seat(owner.member)}>
          {t("Give the seat back to {name}", { name: owner.name })}
        </button>
      )}
      {holder.playerId && (
        <Confirmed
          label={t("Bot for {name}", { name })}
          question={t("Let a bot play for {name}? You can give the seat back later.", { name })}
          onConfirm={seat({ bot: USUAL_BOT })}
        />
      )}
      {volunteer && (
        <Confirmed
          label={t("{substitute} for {name}", { substitute: volunteer.name, name })}
          question={t(
            "Let {substitute} play in place of {name}? At a table in play, that may be from the next deal.",
            {
              substitute: volunteer.name,
              name,
            },
          )}
          onConfirm={seat({ playerId: volunteer.playerId })}
        />
      )}
    </>
  );
}

function DirectorsButtons({ tournament, entrant }: Props) {
  const { run } = useAction();
  const isOpen = tournament.status === TournamentStatus.OPEN;
  const name = entrantName(entrant);
  const review = (approve: boolean) => () =>
    run(() => tournaments.reviewEntrant({ tournamentId: tournament.id, entrant: entrant.number, approve }));
  return (
    <div class="buttons">
      {entrant.status === EntrantStatus.PENDING && <button onClick={review(true)}>{t("Approve")}</button>}
      {!isOpen && entrant.members.map((_, place) => <SeatButtons {...{ tournament, entrant, place }} />)}
      <Confirmed
        label={t("Remove")}
        question={
          isOpen
            ? t("Remove {name}?", { name })
            : t("Remove {name} for good? Any match that they are playing ends for the whole table.", { name })
        }
        onConfirm={review(false)}
      />
    </div>
  );
}

function notesOn({ tournament, entrant }: Props): string {
  const lacksPlayers = entrant.members.length < tournament.playersPerEntrant;
  const isPair = tournament.settings?.entrants === Entrants.PAIRS;
  return [
    entrant.number === ownEntrant(tournament)?.number && tIn("beside the player's own entry", "you"),
    entrant.status === EntrantStatus.PENDING && t("waits for approval"),
    lacksPlayers && (isPair ? t("has no partner yet") : t("still lacks a player")),
    ...substitutions(entrant),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function Entries({ tournament }: { tournament: Tournament }) {
  const entrants = tournament.entrants.filter(isIn);
  const isOpen = tournament.status === TournamentStatus.OPEN;
  if (!isOpen && (!directs(tournament) || isOver(tournament))) return null;
  return (
    <section class="box entrants" aria-label={t("Entrants")}>
      <h2>{t("Entrants")}</h2>
      {!entrants.length && <p class="quiet">{t("Nobody has entered yet.")}</p>}
      <ul class="list">
        {entrants.map((entrant) => (
          <li key={entrant.number}>
            <span>
              <bdi>{entrantName(entrant)}</bdi> <small>{notesOn({ tournament, entrant })}</small>
            </span>
            {directs(tournament) && <DirectorsButtons {...{ tournament, entrant }} />}
          </li>
        ))}
      </ul>
    </section>
  );
}
