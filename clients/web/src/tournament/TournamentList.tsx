import { type Tournament, TournamentStatus as Status } from "@cardhall/client";
import { timestampDate, timestampMs } from "@bufbuild/protobuf/wkt";
import { isOpen } from "../api/hall";
import { useState } from "preact/hooks";
import { tournaments } from "../api/clients";
import { useAnswer, useBeat } from "../api/hooks";
import { link } from "../page/route";
import { language, t, tIn } from "../words/language";
import { kindOf, nameOf } from "./names";
import { directs, isIn, isOver, lentSeat, ownEntrant, ownTable } from "./useTournament";
import "../styles/club.css";

const REFRESH_MS = 10_000;
const FIRST_SHOWN = 5;
const MORE_SHOWN = 20;
/** A player's own come in no order, so this many are fetched before any is shown. */
const OWN_SORTED = 250;

const WHEN = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** More than `least` of them, if there are so many. */
async function fetched(own: boolean, least: number): Promise<Tournament[]> {
  const found: Tournament[] = [];
  let pageToken = "";
  do {
    const page = await tournaments.listTournaments({ own, pageToken, pageSize: least + 1 });
    found.push(...page.tournaments);
    pageToken = page.nextPageToken;
  } while (pageToken && found.length <= least);
  return found;
}

/** The player's own that are not over, then the listed ones, then the player's past ones. */
async function inOrder(shown: number): Promise<Tournament[]> {
  const [own, listed] = await Promise.all([
    fetched(true, Math.max(shown, OWN_SORTED)),
    fetched(false, shown),
  ]);
  own.sort((one, other) => timestampMs(other.createTime!) - timestampMs(one.createTime!));
  const others = listed.filter(({ id }) => !own.some((each) => each.id === id));
  return [...own.filter((each) => !isOver(each)), ...others, ...own.filter(isOver)];
}

function stateOf(tournament: Tournament): string {
  const { status, round } = tournament;
  if (ownTable(tournament)) return t("Your table is ready");
  if (status === Status.OPEN) return t("Entries open");
  if (status === Status.FINISHED) return tIn("a tournament", "Finished");
  if (status === Status.CANCELLED) return tIn("a tournament", "Called off");
  return status === Status.PAUSED ? tIn("a tournament", "Paused") : t("Round {round}", { round });
}

function roleIn(tournament: Tournament): string | undefined {
  const entrant = ownEntrant(tournament) ?? lentSeat(tournament)?.entrant;
  if (isOver(tournament)) return undefined;
  return directs(tournament)
    ? t("You direct it")
    : entrant && isIn(entrant)
      ? t("You have entered")
      : undefined;
}

export function TournamentList() {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const { value: all } = useAnswer(() => inOrder(shown), [shown, useBeat(REFRESH_MS)]);
  return (
    <section class="box stack tournaments" aria-label={t("Tournaments")}>
      <h2>{t("Tournaments")}</h2>
      {all?.length === 0 && <p class="quiet">{t("No tournament is listed just now.")}</p>}
      {Boolean(all?.length) && (
        <ul class="list">
          {all!.slice(0, shown).map((each) => (
            <li key={each.id}>
              <a href={link("tournament", each.id)}>
                <span>
                  <b>
                    <bdi>{nameOf(each)}</bdi>
                  </b>
                  <small>{kindOf(each.settings!)}</small>
                  <small>
                    {[WHEN.format(timestampDate(each.createTime!)), roleIn(each)].filter(Boolean).join(" · ")}
                  </small>
                </span>
                <span class={ownTable(each) ? "badge due" : "badge"}>{stateOf(each)}</span>
              </a>
            </li>
          ))}
        </ul>
      )}
      <div class="buttons">
        {all && all.length > shown && (
          <button onClick={() => setShown(shown + MORE_SHOWN)}>{t("More tournaments")}</button>
        )}
        {isOpen("CreateTournament") && (
          <a class="button" href={link("tournament")}>
            {t("Host a club evening")}
          </a>
        )}
      </div>
    </section>
  );
}
