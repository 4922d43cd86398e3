import {
  EntrantStatus,
  type Estimate,
  Format,
  type Standings,
  type StandingsRow,
  type Tournament,
} from "@cardhall/client";
import { t, tCount, tIn } from "../words/language";
import { substitutions } from "./Entries";
import { entrantName, inRulebookPoints, written } from "./names";
import { lentSeat, ownEntrant } from "./useTournament";

const SIGNED = { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: "exceptZero" } as const;

/** A mean and its interval on a scale that all rows share, with a line at zero. */
function Interval({ score: { mean, low, high }, reach }: { score: Estimate; reach: number }) {
  const x = (value: number) => `${50 + (46 * value) / reach}%`;
  return (
    <svg class="interval" height={14} aria-hidden="true">
      <line class="zero" x1="50%" x2="50%" y1={0} y2={14} />
      {low !== undefined && high !== undefined && <line x1={x(low)} x2={x(high)} y1={7} y2={7} />}
      {mean !== undefined && <circle cx={x(mean)} cy={7} r={4} />}
    </svg>
  );
}

function notesOn({ entrant, score, byes, walkovers, faults, ...row }: StandingsRow, club: boolean): string {
  const [boards, substitutes] = [score?.boards ?? 0, substitutions(entrant!)];
  return [
    !club && tCount(boards, "{count} board", "{count} boards"),
    byes && tCount(byes, "{count} bye", "{count} byes"),
    walkovers && tCount(walkovers, "{count} walkover", "{count} walkovers"),
    faults && tCount(faults, "{count} forfeit", "{count} forfeits"),
    row.corrected && t("with a corrected result"),
    ...(substitutes.length ? substitutes : [entrant!.substituted && t("had a substitute")]),
    entrant!.status === EntrantStatus.WITHDRAWN
      ? t("has withdrawn")
      : row.knockedOut && t("out of the knockout"),
  ]
    .filter(Boolean)
    .join(", ");
}

function RankingRule({ format, hasPoints }: { format: Format; hasPoints: boolean }) {
  const orders: Partial<Record<Format, string>> = {
    [Format.KNOCKOUT]: t("Entrants rank by the rounds that they came through, then by mean score."),
    [Format.SWISS]: t(
      "Entrants rank by points, then by the sum of their opponents’ points, then by mean score.",
    ),
  };
  const usual = hasPoints
    ? t("Entrants rank by points, then by mean score.")
    : t("Entrants rank by mean score.");
  return (
    <div class="quiet ranking-rule">
      <p>{orders[format] ?? usual}</p>
      <details>
        <summary>{t("More about the ranking")}</summary>
        {hasPoints && format !== Format.KNOCKOUT && (
          <p>
            {t(
              "A finished round gives 1 point for a win, a bye or a walkover. Beating only some opponents gives that share of it, and a tie counts half.",
            )}
          </p>
        )}
        <p>{t("The mean score tells by how much an entrant outscored its opponents, on average.")}</p>
        <p>
          {t(
            "Fewer forfeits, and then the earlier entry, break a last tie. Whoever has withdrawn ranks last.",
          )}
        </p>
      </details>
    </div>
  );
}

export function StandingsTable({
  tournament,
  standings: { rows },
}: {
  tournament: Tournament;
  standings: Standings;
}) {
  const { club, format } = tournament.settings!;
  const own = (ownEntrant(tournament) ?? lentSeat(tournament)?.entrant)?.number;
  const ends = rows.flatMap(({ score }) => [score?.mean, score?.low, score?.high]);
  const reach = Math.max(0.1, ...ends.map((end) => Math.abs(end ?? 0)));
  const hasPoints = rows.some((row) => row.points !== undefined);
  const hasOpponents = rows.some((row) => row.opponentsPoints !== undefined);
  const figure = (value?: number) =>
    value === undefined ? "–" : written(inRulebookPoints(tournament, value), SIGNED);
  const range = ({ low, high }: Estimate) =>
    low === undefined ? t("too few boards") : t("{low} to {high}", { low: figure(low), high: figure(high) });
  return (
    <section class="box">
      <h2>{t("Standings")}</h2>
      <table class="figures standings" aria-label={t("Standings")}>
        <thead>
          <tr>
            <th>
              <span class="unseen">{t("Place")}</span>
            </th>
            <th class="text">{t("Entrant")}</th>
            {hasPoints && <th>{format === Format.KNOCKOUT ? t("Rounds") : t("Points")}</th>}
            {hasOpponents && <th>{tIn("a narrow column: the opponents' points", "Opp. points")}</th>}
            <th>
              {t("Mean score")}
              {!club && <small>{t("95% interval")}</small>}
            </th>
            {!club && <td class="centred" />}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.entrant!.number} class={row.entrant!.number === own ? "own" : ""}>
              <td>{row.place}</td>
              <th class="text">
                <bdi>{entrantName(row.entrant!)}</bdi>
                <small>{notesOn(row, club)}</small>
              </th>
              {hasPoints && <td>{written(row.points ?? 0)}</td>}
              {hasOpponents && <td>{written(row.opponentsPoints ?? 0)}</td>}
              <td>
                {figure(row.score?.mean)}
                {!club && <small>{range(row.score!)}</small>}
              </td>
              {!club && (
                <td class="centred">
                  <Interval score={row.score!} reach={reach} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <RankingRule {...{ format, hasPoints }} />
    </section>
  );
}
