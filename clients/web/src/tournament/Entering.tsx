// Entering a tournament, alone or with a partner.
import { Admission, type Entrant, Entrants, type Tournament } from "@cardhall/client";
import { useEffect, useState } from "preact/hooks";
import { tournaments } from "../api/clients";
import { isOpen } from "../api/hall";
import { useAction, useAnswer } from "../api/hooks";
import { Form, ShareLink, TextField } from "../page/controls";
import { useName } from "../page/NameField";
import { link, route, wholeLink } from "../page/route";
import { t, tRich } from "../words/language";
import { entrantName } from "./names";
import { isIn } from "./useTournament";

/** What a partner's link offers. Links of earlier releases do not say whose they are. */
interface Invitation {
  from?: Entrant;
  /** Why it can no longer be taken up. */
  lapse?: string;
}

function useInvitation(tournament: Tournament, code: string): Invitation | undefined {
  const { entrants, playersPerEntrant, settings } = tournament;
  const from = entrants[Number(route.use().query.get("team")) - 1];
  if (!code || playersPerEntrant < 2) return undefined;
  if (!from) return settings?.admission === Admission.CODES ? undefined : {};
  if (!isIn(from)) return { from, lapse: t("Whoever sent this link is no longer entered.") };
  const isFull = from.members.length >= playersPerEntrant;
  const lapse = t("The place that this link offered is taken: {names} have entered together.", {
    names: entrantName(from),
  });
  return isFull ? { from, lapse } : { from };
}

function InvitationNote({ from, lapse }: Invitation) {
  const name = from && <bdi>{entrantName(from)}</bdi>;
  const offer = name
    ? tRich("{name} invites you to play as partners.", { name })
    : t("This link invites you to play as someone’s partner.");
  return <p class="hint">{lapse ?? offer}</p>;
}

function acceptance({ from }: Invitation): string {
  return from ? t("Play with {name}", { name: entrantName(from) }) : t("Play with whoever sent this link");
}

export function EntryForm({ tournament, code }: { tournament: Tournament; code: string }) {
  const invitation = useInvitation(tournament, code);
  const accepted = invitation && !invitation.lapse ? invitation : undefined;
  const offeredCode = invitation?.lapse ? "" : code;
  const name = useName();
  const [typedCode, setTypedCode] = useState(offeredCode);
  useEffect(() => setTypedCode(offeredCode), [offeredCode]);
  const { run, busy } = useAction();
  const enter = async () => {
    await name.save();
    await tournaments.enterTournament({ tournamentId: tournament.id, code: typedCode.trim() });
  };
  return (
    <Form class="stack" onSubmit={() => run(enter)}>
      {invitation && <InvitationNote {...invitation} />}
      {tournament.settings?.entrants === Entrants.PAIRS && !accepted && (
        <p>{t("This tournament is for pairs. One of you enters here, and gets a link for the other.")}</p>
      )}
      {isOpen("Rename") && <TextField label={t("Your name")} value={name.value} onChange={name.onChange} />}
      {tournament.settings?.admission === Admission.CODES && !accepted && (
        <TextField label={t("Entry code")} value={typedCode} onChange={setTypedCode} />
      )}
      <button class="primary" disabled={busy}>
        {accepted ? acceptance(accepted) : t("Enter")}
      </button>
    </Form>
  );
}

/** For one who has entered: the link for their partner, and the offer of another's link. */
export function Partners(props: { tournament: Tournament; entrant: Entrant; code: string }) {
  const { tournament, entrant, code } = props;
  const tournamentId = tournament.id;
  const invitation = useInvitation(tournament, code);
  const { run, busy } = useAction();
  // Entering again changes nothing, and tells the team's code.
  const ownCode = useAnswer(() => tournaments.enterTournament({ tournamentId }), []).value?.teamCode;
  if (!ownCode) return null;
  const offered = code !== ownCode && invitation;
  const url = wholeLink(link("tournament", tournamentId, { code: ownCode, team: String(entrant.number) }));
  return (
    <>
      {offered && <InvitationNote {...offered} />}
      {offered && !offered.lapse && (
        <button
          class="primary"
          disabled={busy}
          onClick={() => run(() => tournaments.enterTournament({ tournamentId, code }))}
        >
          {acceptance(offered)}
        </button>
      )}
      {entrant.members.length < tournament.playersPerEntrant && (
        <>
          {tournament.settings?.entrants === Entrants.PAIRS && (
            <p>
              {t(
                "You have no partner yet. Without one, you get another single player or a bot at the start.",
              )}
            </p>
          )}
          <ShareLink label={t("Link for your partner")} url={url} />
        </>
      )}
    </>
  );
}
