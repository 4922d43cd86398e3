import { EntrantStatus, type Estimate, type Standings } from "@cardhall/client";
import { counted, signed } from "../words/text";

function figure(value: number | undefined): string {
  return value === undefined ? "–" : signed((Math.round(value * 10) / 10 + 0).toFixed(1));
}

/** A mean and its interval on a scale that all rows share, with a line at zero. */
function Interval({ score: { mean, low, high }, reach }: { score: Estimate; reach: number }) {
  const x = (value: number) => `${50 + (46 * value) / reach}%`;
  const hasInterval = low !== undefined && high !== undefined;
  return (
    <>
      <svg class="interval" height={14} aria-hidden="true">
        <line class="zero" x1="50%" x2="50%" y1={0} y2={14} />
        {hasInterval && <line x1={x(low)} x2={x(high)} y1={7} y2={7} />}
        {mean !== undefined && <circle cx={x(mean)} cy={7} r={4} />}
      </svg>
      <small>{hasInterval ? `${figure(low)} to ${figure(high)}` : "too few boards"}</small>
    </>
  );
}

export function StandingsTable({ standings: { rows }, own }: { standings: Standings; own?: number }) {
  const ends = rows.flatMap(({ score }) => [score?.mean, score?.low, score?.high]);
  const reach = Math.max(0.1, ...ends.map((end) => Math.abs(end ?? 0)));
  const hasPoints = rows.some((row) => row.points !== undefined);
  return (
    <table class="figures standings" aria-label="Standings">
      <thead>
        <tr>
          <th>Place</th>
          <th class="text">Entrant</th>
          {hasPoints && <th>Points</th>}
          <th>Mean</th>
          <th class="centred">95% interval</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ place, entrant, score, points, faults, corrected }) => (
          <tr key={entrant?.number} class={entrant?.number === own ? "own" : ""}>
            <td>{place}</td>
            <th class="text">
              <bdi>{entrant?.name}</bdi>
              <small>
                {[
                  counted(score?.boards ?? 0, "board"),
                  faults && counted(faults, "forfeit"),
                  corrected && "corrected",
                  entrant?.substituted && "with a substitute",
                  entrant?.status === EntrantStatus.WITHDRAWN && "withdrawn",
                ]
                  .filter(Boolean)
                  .join(", ")}
              </small>
            </th>
            {hasPoints && <td>{Math.round((points ?? 0) * 100) / 100}</td>}
            <td>{figure(score?.mean)}</td>
            <td class="centred">{score && <Interval score={score} reach={reach} />}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
