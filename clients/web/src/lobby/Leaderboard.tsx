import { ratings } from "../api/clients";
import { explain } from "../api/errors";
import { useAnswer } from "../api/hooks";
import { isMe } from "../api/session";
import { t, tIn } from "../words/language";

export function Leaderboard({ game }: { game: string }) {
  const { value, error } = useAnswer(async () => {
    const [best, own] = await Promise.all([
      ratings.listLeaderboard({ game, pageSize: 20 }),
      ratings.getRatings({}),
    ]);
    const listed = best.ratings.some((rating) => isMe(rating.player));
    return [...best.ratings, ...own.ratings.filter((rating) => !listed && rating.game === game)];
  }, [game]);
  return (
    <section class="box">
      <h2>{t("Leaderboard")}</h2>
      {value?.length ? (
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
            {value.map(({ rank, player, rating, wins, matches }) => (
              <tr class={isMe(player) ? "own" : ""}>
                <td>{rank || "…"}</td>
                <th class="text">
                  <bdi>{player?.name}</bdi>
                </th>
                <td>{rating}</td>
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
