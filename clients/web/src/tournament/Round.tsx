import { Dealing, type Tournament } from "@cardhall/client";
import { link } from "../page/route";
import { listed, t, tCount } from "../words/language";
import { nameOfNumber, sidesAt } from "./names";

const MAX_TABLES_SHOWN = 64;

/** The tables in play, and who has none in this round. */
export function Round({ tournament }: { tournament: Tournament }) {
  const { openTables, byes, meetings, round, settings } = tournament;
  const walkovers = meetings.flatMap(({ walkover }) => walkover || []);
  if (!openTables.length && !byes.length && !walkovers.length) return null;
  const names = (numbers: number[]) => listed(numbers.map((each) => nameOfNumber(tournament, each))).join("");
  const isSealed = settings?.dealing === Dealing.ROTATED || settings?.dealing === Dealing.FIELD;
  const unshown = openTables.length - MAX_TABLES_SHOWN;
  const title = t("Round {round}", { round });
  return (
    <section class="box" aria-label={title}>
      <h2>{title}</h2>
      {isSealed && openTables.length > 0 && (
        <p class="quiet">{t("Several tables play the same cards, so none can be watched while it plays.")}</p>
      )}
      <ul class="list">
        {openTables.slice(0, MAX_TABLES_SHOWN).map(({ tableId, entrants }) => (
          <li key={tableId}>
            <span>
              {sidesAt(tournament, entrants).map(({ name }, side) => [side > 0 && " – ", <bdi>{name}</bdi>])}
            </span>
            {!isSealed && (
              <a class="button" href={link("table", tableId)}>
                {t("Watch")}
              </a>
            )}
          </li>
        ))}
        {unshown > 0 && (
          <li>{tCount(unshown, "{count} more table is in play.", "{count} more tables are in play.")}</li>
        )}
        {byes.length > 0 && <li>{t("Bye: {names}", { names: names(byes) })}</li>}
        {walkovers.length > 0 && (
          <li>{t("Walkover, as their opponents have withdrawn: {names}", { names: names(walkovers) })}</li>
        )}
      </ul>
    </section>
  );
}
