import { ratings } from "../api/clients";
import { explain } from "../api/errors";
import { useAnswer } from "../api/hooks";
import { isMe } from "../api/session";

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
      <h2>Leaderboard</h2>
      {value?.length ? (
        <table class="figures">
          <thead>
            <tr>
              <th>Place</th>
              <th class="text">Player</th>
              <th>Rating</th>
              <th>Won</th>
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
                <td>
                  {wins} of {matches}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p class="quiet">{error ? explain(error) : "Nobody has played a rated match yet."}</p>
      )}
    </section>
  );
}
