import type { BoardResult, TableResult, Tournament } from "@cardhall/client";
import { useState } from "preact/hooks";
import { tournaments } from "../api/clients";
import { useAnswer } from "../api/hooks";
import { amend, link, route } from "../page/route";
import { t, tIn } from "../words/language";
import { Correction, type Played } from "./Correction";
import { inRulebookPoints, sidesAt, written } from "./names";
import { directs } from "./useTournament";

const BOARDS_A_PAGE = 20;

function titleOf({ settings }: Tournament, { round, board, tables }: BoardResult, table: number): string {
  if (tables.length > 1)
    return t("Round {round}, board {board}, table {table}", { round, board, table: table + 1 });
  const isOneMatch = settings?.club && settings.boards === 1;
  return isOneMatch ? t("Round {round}", { round }) : t("Round {round}, board {board}", { round, board });
}

function remarkOn({ points, forfeited, corrected, tableId }: TableResult): string | false {
  if (corrected) return tIn("a result", "corrected");
  if (points.length || forfeited !== undefined) return false;
  return tableId ? t("called off before its end") : t("not played");
}

function Sides({ tournament, outcome }: { tournament: Tournament; outcome: TableResult }) {
  const { entrants, points, places, forfeited } = outcome;
  const digits = { minimumFractionDigits: tournament.pointUnit < 1 ? 1 : 0 };
  const scoreOf = (seats: number[]) => {
    if (seats.includes(forfeited ?? -1)) return tIn("in place of a side's points", "forfeit");
    if (points.length) return written(inRulebookPoints(tournament, points[seats[0]!]!), digits);
    return places[seats[0]!] === 1 ? tIn("in place of a side's points", "win") : "–";
  };
  const placeOf = (seats: number[]) => places[seats[0]!] ?? 0;
  return (
    <ol class="sides">
      {sidesAt(tournament, entrants)
        .sort((one, other) => placeOf(one.seats) - placeOf(other.seats))
        .map(({ name, seats }) => (
          <li class={placeOf(seats) === 1 ? "won" : ""}>
            {places.length > 0 && <span class="quiet">{placeOf(seats)}. </span>}
            <bdi>{name}</bdi> <span>{scoreOf(seats)}</span>
          </li>
        ))}
    </ol>
  );
}

/** The number of the last result on the page, if that is not the newest. The address keeps it for Back. */
function useLastShown(id: string) {
  const [last, setLast] = useState(
    Math.max(0, Math.floor(Number(route.value.query.get("results")))) || undefined,
  );
  const turnTo = (number: number | undefined) => {
    setLast(number);
    amend(
      link("tournament", id, { ...Object.fromEntries(route.value.query), results: String(number ?? "") }),
    );
  };
  return [last, turnTo] as const;
}

/** Each table's points, newest first, which the director can correct. */
export function Results({ tournament }: { tournament: Tournament }) {
  const { id: tournamentId, boardsPlayed } = tournament;
  const [wanted, turnTo] = useLastShown(tournamentId);
  const [correcting, setCorrecting] = useState<Played | undefined>(undefined);
  const last = Math.min(wanted ?? boardsPlayed, boardsPlayed);
  const skip = Math.max(0, last - BOARDS_A_PAGE);
  const { value: boards = [] } = useAnswer(
    async () =>
      last ? (await tournaments.listResults({ tournamentId, skip, pageSize: last - skip })).results : [],
    [tournament, last, correcting],
  );
  if (!boards.length) return null;
  return (
    <section class="box results" aria-label={t("Results")}>
      <h2>{t("Results")}</h2>
      {boardsPlayed > BOARDS_A_PAGE && (
        <div class="buttons pager">
          <span class="quiet">
            {t("{first} to {last} of {all}", { first: skip + 1, last, all: written(boardsPlayed) })}
          </span>
          <button
            disabled={last === boardsPlayed}
            onClick={() => turnTo(last + BOARDS_A_PAGE < boardsPlayed ? last + BOARDS_A_PAGE : undefined)}
          >
            {tIn("results", "Newer")}
          </button>
          <button disabled={!skip} onClick={() => turnTo(skip)}>
            {tIn("results", "Older")}
          </button>
        </div>
      )}
      <ul class="list">
        {boards.toReversed().flatMap((board) =>
          board.tables.map((outcome, table) => (
            <li key={`${board.number}/${table}`}>
              <div>
                <small>
                  {[
                    t("No. {number}", { number: board.number }),
                    titleOf(tournament, board, table),
                    remarkOn(outcome),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </small>
                <Sides {...{ tournament, outcome }} />
              </div>
              <div class="buttons">
                {outcome.tableId && (
                  <a class="button" href={link("replay", outcome.tableId)}>
                    {t("Replay")}
                  </a>
                )}
                {directs(tournament) && (
                  <button onClick={() => setCorrecting({ result: board.number, table, outcome })}>
                    {tIn("a button", "Correct")}
                  </button>
                )}
              </div>
            </li>
          )),
        )}
      </ul>
      {correcting && (
        <Correction tournament={tournament} played={correcting} onClose={() => setCorrecting(undefined)} />
      )}
    </section>
  );
}
