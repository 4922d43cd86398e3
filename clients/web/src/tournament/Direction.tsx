// The director's buttons for the whole tournament.
import {
  Dealing,
  Entrants,
  EntrantStatus,
  type Tournament,
  TournamentStatus as Status,
} from "@cardhall/client";
import { useState } from "preact/hooks";
import { tournaments } from "../api/clients";
import { useAction } from "../api/hooks";
import { Confirmed, Dialog } from "../page/controls";
import { listed, t, tCount } from "../words/language";
import { entrantName, hasPartners } from "./names";

export const USUAL_BOT = "search";

/** What closing the entries would do to them, and how many bots it takes to fill the first round. */
function closing({ entrants, settings }: Tournament): { effects: string[]; bots: number } {
  const { entrants: kind, seats, dealing } = settings!;
  const entered = entrants.filter(({ status }) => status === EntrantStatus.ENTERED);
  const waiting = entrants.filter(({ status }) => status === EntrantStatus.PENDING).map(entrantName);
  const singles = entered
    .filter(({ members }) => kind === Entrants.PAIRS && members.length < 2)
    .map(entrantName);
  const effects = singles.flatMap((name, place) => {
    const partner = singles[place + 1];
    if (place % 2) return [];
    return partner
      ? t("{name} and {partner} become a pair.", { name, partner })
      : t("{name} gets a bot as a partner.", { name });
  });
  if (waiting.length) {
    effects.unshift(
      tCount(
        waiting.length,
        "{count} entry still waits for your approval, and is dropped: {names}.",
        "{count} entries still wait for your approval, and are dropped: {names}.",
        { names: listed(waiting).join("") },
      ),
    );
  }
  const meeting = kind === Entrants.SHARED || (kind === Entrants.PAIRS && hasPartners(settings!)) ? 2 : seats;
  const least = dealing === Dealing.FIELD ? 2 * meeting : meeting;
  const bots = Math.max(0, least - entered.length + Math.floor(singles.length / 2));
  if (bots) {
    effects.push(
      tCount(
        bots,
        "There are too few entrants, so bots take {count} place.",
        "There are too few entrants, so bots take {count} places.",
      ),
    );
  }
  return { effects, bots };
}

function FirstStart({ tournament }: { tournament: Tournament }) {
  const [asking, setAsking] = useState(false);
  const { run, busy } = useAction();
  const { effects, bots } = closing(tournament);
  const close = () => setAsking(false);
  const start = () => {
    close();
    const request = { tournamentId: tournament.id, bots: Array<string>(bots).fill(USUAL_BOT) };
    run(() => tournaments.startTournament(request));
  };
  const isEmpty = !tournament.entrants.some(({ status }) => status === EntrantStatus.ENTERED);
  return (
    <>
      <button
        class="primary"
        disabled={busy || isEmpty}
        onClick={effects.length ? () => setAsking(true) : start}
      >
        {t("Start round {round}", { round: 1 })}
      </button>
      {asking && (
        <Dialog title={t("Close the entries and start?")} onClose={close}>
          <ul class="effects">
            {effects.map((effect) => (
              <li>{effect}</li>
            ))}
          </ul>
          <div class="buttons">
            <button onClick={close}>{t("Not yet")}</button>
            <button class="primary" onClick={start}>
              {t("Start")}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function Direction({ tournament }: { tournament: Tournament }) {
  const { id: tournamentId, status } = tournament;
  const { run, busy } = useAction();
  const round = status === Status.BETWEEN_ROUNDS ? tournament.round + 1 : 0;
  return (
    <div class="buttons">
      {status === Status.OPEN && <FirstStart tournament={tournament} />}
      {(status === Status.PAUSED || status === Status.BETWEEN_ROUNDS) && (
        <button
          class="primary"
          disabled={busy}
          onClick={() => run(() => tournaments.startTournament({ tournamentId, round }))}
        >
          {round ? t("Start round {round}", { round }) : t("Go on")}
        </button>
      )}
      <Confirmed
        label={t("Call it off")}
        question={t("End the tournament and its tables?")}
        onConfirm={() => run(() => tournaments.cancelTournament({ tournamentId }))}
      />
      {status === Status.RUNNING && (
        <button onClick={() => run(() => tournaments.pauseTournament({ tournamentId }))}>{t("Pause")}</button>
      )}
    </div>
  );
}
