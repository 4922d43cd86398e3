import { Admission, EntrantStatus, type Tournament, TournamentStatus } from "@cardhall/client";
import { useState } from "preact/hooks";
import { tournaments } from "../api/clients";
import { useAction, useAnswer } from "../api/hooks";
import { me, rename } from "../api/session";
import { Confirmed, Form, ShareLink, TextField } from "../page/controls";
import { link, wholeLink } from "../page/route";
import { isOver, ownEntrant } from "./useTournament";

export function EntryForm({ tournament, code }: { tournament: Tournament; code: string }) {
  const [name, setName] = useState(me.value?.name ?? "");
  const [typedCode, setTypedCode] = useState(code);
  const { run, busy } = useAction();
  const enter = async () => {
    await rename(name);
    await tournaments.enterTournament({ tournamentId: tournament.id, code: typedCode.trim() });
  };
  return (
    <Form class="stack" onSubmit={() => run(enter)}>
      <TextField label="Your name" value={name} onChange={setName} />
      {tournament.settings?.admission === Admission.CODES && (
        <TextField label="Entry code" value={typedCode} onChange={setTypedCode} />
      )}
      <button class="primary" disabled={busy}>
        Enter
      </button>
    </Form>
  );
}

/** For one who has entered alone. `offered` is the code in the page's address, which may be another's. */
export function PartnerLink({ id, offered }: { id: string; offered: string }) {
  const { run } = useAction();
  // Entering again changes nothing, and tells the team's code.
  const code = useAnswer(() => tournaments.enterTournament({ tournamentId: id }), [id]).value?.teamCode;
  if (!code) return null;
  const join = () => tournaments.enterTournament({ tournamentId: id, code: offered });
  return (
    <>
      {offered.length === code.length && offered !== code && (
        <button class="primary" onClick={() => run(join)}>
          Play with the partner who sent this link
        </button>
      )}
      <ShareLink label="Link for your partner" url={wholeLink(link("tournament", id, { code }))} />
    </>
  );
}

export function Leave({ tournament: { id, status } }: { tournament: Tournament }) {
  const { run } = useAction();
  const isOpen = status === TournamentStatus.OPEN;
  return (
    <div class="buttons">
      <Confirmed
        label="Withdraw"
        question={isOpen ? "Take your entry back?" : "Withdraw for good, with any partner of yours?"}
        onConfirm={() => run(() => tournaments.leaveTournament({ tournamentId: id }))}
      />
    </div>
  );
}

export function Entries({ tournament, directs }: { tournament: Tournament; directs: boolean }) {
  const { run } = useAction();
  const tournamentId = tournament.id;
  const isOpen = tournament.status === TournamentStatus.OPEN;
  const entrants = tournament.entrants.filter(
    ({ status }) => status === EntrantStatus.ENTERED || status === EntrantStatus.PENDING,
  );
  if (!isOpen && (!directs || isOver(tournament))) return null;
  const review = (entrant: number, approve: boolean) =>
    run(() => tournaments.reviewEntrant({ tournamentId, entrant, approve }));
  const seatBot = (entrant: number, member: number) =>
    run(() => tournaments.seatSubstitute({ tournamentId, entrant, member, substitute: { bot: "search" } }));
  return (
    <section class="box" aria-label="Entrants">
      <h2>Entrants</h2>
      {!entrants.length && <p class="quiet">Nobody has entered yet.</p>}
      <ul class="list">
        {entrants.map(({ number, name, status, members }) => (
          <li key={number}>
            <span>
              <bdi>{name}</bdi>
              {number === ownEntrant(tournament)?.number && " (you)"}
              {status === EntrantStatus.PENDING && <small> waits for approval</small>}
            </span>
            {directs && status === EntrantStatus.PENDING && (
              <button onClick={() => review(number, true)}>Approve</button>
            )}
            {directs &&
              !isOpen &&
              members.map(
                ({ playerId }, member) =>
                  playerId && (
                    <Confirmed
                      label={members.length > 1 ? `Bot for player ${member + 1}` : "Seat a bot"}
                      question={`Let a bot play for ${name} from now on?`}
                      onConfirm={() => seatBot(number, member)}
                    />
                  ),
              )}
            {directs && (
              <Confirmed
                label="Remove"
                question={`Remove ${name}?`}
                onConfirm={() => review(number, false)}
              />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
