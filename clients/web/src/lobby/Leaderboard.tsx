import { Period, type Rating } from "@cardhall/client";
import { useState } from "preact/hooks";
import { ratings } from "../api/clients";
import { explain } from "../api/errors";
import { useAnswer } from "../api/hooks";
import { isMe, me } from "../api/session";
import { Select } from "../page/controls";
import { link } from "../page/route";
import { t, tIn } from "../words/language";
import { signed } from "../words/text";

const PERIODS = [
  [Period.UNSPECIFIED, t("All time")],
  [Period.MONTH, t("This month")],
  [Period.WEEK, t("This week")],
  [Period.DAY, t("Today")],
] as const;
const PATIENCE_MS = 3000;

/** The best, and then the player with their neighbours. Without an archive, the player has no rank. */
async function leaders(game: string, period: Period): Promise<Rating[]> {
  const best = (await ratings.listLeaderboard({ game, period, pageSize: 20 })).ratings;
  if (best.some(({ player }) => isMe(player))) return best;
  const around = { game, period, pageSize: 3, aroundPlayerId: me.value?.id };
  const near = await ratings.listLeaderboard(around, { signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    (page) => page.ratings.filter(({ rank }) => rank > best.length),
    async () => (await ratings.getRatings({})).ratings.filter((own) => own.game === game && !period),
  );
  return [...best, ...near];
}

export function Leaderboard({ game }: { game: string }) {
  const [period, setPeriod] = useState<Period>(Period.UNSPECIFIED);
  const { value, error } = useAnswer(() => leaders(game, period), [game, period]);
  return (
    <section class="box stack">
      <h2>{t("Leaderboard")}</h2>
      {period || value?.length ? (
        <Select label={t("Period")} value={period} options={PERIODS} onChange={setPeriod} />
      ) : null}
      {value?.length && !error ? (
        <table class="figures">
          <thead>
            <tr>
              <th>{t("Place")}</th>
              <th class="text">{t("Player")}</th>
              <th>{t("Rating")}</th>
              <th>{tIn("a count of matches", "Won")}</th>
            </tr>
          </thead>
          <tbody>
            {value.map(({ rank, player, rating, gain, wins, matches }) => (
              <tr class={isMe(player) ? "own" : ""}>
                <td>{rank || "…"}</td>
                <th class="text">
                  <a href={link("player", player?.id)}>
                    <bdi>{player?.name}</bdi>
                  </a>
                </th>
                <td>{gain === undefined ? rating : signed(String(gain))}</td>
                <td>{t("{wins} of {matches}", { wins, matches })}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p class="quiet">{error ? explain(error) : t("Nobody has played a rated match yet.")}</p>
      )}
    </section>
  );
}
