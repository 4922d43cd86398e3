// Where the player stands in a tournament that is not over, and what they can do about it.
import {
  type Entrant,
  EntrantStatus,
  type Standings,
  type Tournament,
  TournamentStatus as Status,
} from "@cardhall/client";
import { tournaments } from "../api/clients";
import { useAction } from "../api/hooks";
import { me } from "../api/session";
import { Confirmed, ShareLink } from "../page/controls";
import { link, wholeLink } from "../page/route";
import { t } from "../words/language";
import { EntryForm, Partners } from "./Entering";
import { memberName } from "./names";
import { directs, isIn, lentSeat, ownEntrant, ownTable } from "./useTournament";

/** What an entrant without a table is waiting for. */
function outlook({ status, byes, meetings }: Tournament, { number, status: own }: Entrant): string[] {
  if (own === EntrantStatus.PENDING) return [t("Your entry waits for the director.")];
  if (status === Status.OPEN)
    return [t("You are in. Keep this page open, and it will lead you to your table.")];
  const meeting = meetings.find(({ entrants }) => entrants.includes(number));
  const later = t("If you have a table in a later round, this page will lead you there.");
  if (byes.includes(number)) return [t("You have a bye in this round."), later];
  if (meeting?.walkover === number) {
    return [t("Your opponents have withdrawn, so this round needs no more play from you."), later];
  }
  if (!meeting || meeting.over) return [t("This round is over for you."), later];
  return [
    status === Status.PAUSED ? t("Your table opens after the pause.") : t("Your table is about to open."),
  ];
}

function Withdraw({ tournament, entrant }: { tournament: Tournament; entrant: Entrant }) {
  const { run } = useAction();
  const forGood =
    entrant.members.length > 1
      ? t("Withdraw for good, with your partner? Any match that you are playing ends, and you rank last.")
      : t("Withdraw for good? Any match that you are playing ends, and you rank last.");
  return (
    <Confirmed
      label={t("Withdraw")}
      question={tournament.status === Status.OPEN ? t("Take your entry back?") : forGood}
      onConfirm={() => run(() => tournaments.leaveTournament({ tournamentId: tournament.id }))}
    />
  );
}

function GiveBack({ tournamentId, name }: { tournamentId: string; name: string }) {
  const { run } = useAction();
  return (
    <Confirmed
      label={t("Give the seat back to {name}", { name })}
      question={t("Stop playing for {name}? At a table in play, that may be from the next deal.", { name })}
      onConfirm={() => run(() => tournaments.leaveTournament({ tournamentId, giveSeatBack: true }))}
    />
  );
}

function Latecomer({ tournament }: { tournament: Tournament }) {
  const { id: substitute, name } = me.use()!;
  if (directs(tournament)) return null;
  return (
    <>
      <p>{t("The entries are closed. You can follow the tournament on this page.")}</p>
      {tournament.settings?.club && (
        <details>
          <summary>{t("Offer to play as a substitute")}</summary>
          <p>{t("Send this link to the director, who can give you the seat of a player or a bot.")}</p>
          <ShareLink
            label={t("Link for the director")}
            url={wholeLink(link("tournament", tournament.id, { substitute, name }))}
          />
        </details>
      )}
    </>
  );
}

function Playing({ tournament, entrant, code }: { tournament: Tournament; entrant: Entrant; code: string }) {
  const table = ownTable(tournament);
  const held = entrant.replaced.find(({ place }) => entrant.members[place]?.playerId === me.value?.id);
  const name = held && memberName(held.member, held.name);
  return (
    <>
      {name && <p>{t("You play in place of {name}.", { name })}</p>}
      {!table && <p>{outlook(tournament, entrant).join(" ")}</p>}
      {tournament.status === Status.OPEN && tournament.playersPerEntrant > 1 && (
        <Partners key={entrant.number} {...{ tournament, entrant, code }} />
      )}
      <div class="buttons">
        {table && (
          <a class="button primary" href={link("table", table)}>
            {t("Go to your table")}
          </a>
        )}
        {name ? (
          <GiveBack tournamentId={tournament.id} name={name} />
        ) : (
          <Withdraw {...{ tournament, entrant }} />
        )}
      </div>
    </>
  );
}

export function OwnPart(props: { tournament: Tournament; standings?: Standings; code: string }) {
  const { tournament, standings, code } = props;
  const [seated, lent] = [ownEntrant(tournament), lentSeat(tournament)];
  const entrant = seated ?? lent?.entrant;
  if (entrant?.status === EntrantStatus.WITHDRAWN) return <p>{t("You are out of this tournament.")}</p>;
  if (!entrant || !isIn(entrant)) {
    return (
      <>
        {entrant && <p>{t("The director has not accepted your entry.")}</p>}
        {tournament.status === Status.OPEN ? (
          <EntryForm {...{ tournament, code }} />
        ) : (
          <Latecomer tournament={tournament} />
        )}
      </>
    );
  }
  if (standings?.rows.some((row) => row.knockedOut && row.entrant?.number === entrant.number)) {
    return <p>{t("You have lost in the knockout, and have no more tables.")}</p>;
  }
  if (seated) return <Playing {...{ tournament, entrant, code }} />;
  const name = memberName(entrant.members[lent!.place], entrant.memberNames[lent!.place]);
  return <p>{t("{name} plays in your place. The director can give you your seat back.", { name })}</p>;
}
