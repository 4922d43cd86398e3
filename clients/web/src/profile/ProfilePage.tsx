import type { Statistics } from "@cardhall/client";
import { useState } from "preact/hooks";
import { ratings } from "../api/clients";
import { explain } from "../api/errors";
import { gameOf } from "../api/hall";
import { useAnswer, useBeat } from "../api/hooks";
import { isMe, me } from "../api/session";
import { firstOf, TableList } from "../lobby/TableList";
import { Select } from "../page/controls";
import { Pending } from "../page/messages";
import { link } from "../page/route";
import { useTitle } from "../page/title";
import "../styles/profile.css";
import { language, t, tIn } from "../words/language";
import { RatingPlot } from "./RatingPlot";

/** A match that has only just ended arrives a moment later. */
const REFRESH_MS = 10_000;
const PLOTTED_MATCHES = 200;

function Totals({ statistics }: { statistics: Statistics[] }) {
  return (
    <section class="box" aria-label={t("Statistics")}>
      <h2>{t("Statistics")}</h2>
      <table class="figures totals">
        <thead>
          <tr>
            <th class="text">{t("Game")}</th>
            <th>{tIn("a count of matches", "Won")}</th>
            <th>{t("Mean score")}</th>
            <th>{t("Most wins in a row")}</th>
            <th>{t("Rating")}</th>
          </tr>
        </thead>
        <tbody>
          {statistics.map(({ game, matches, wins = 0, meanScore = 0, pointUnit, bestRun, rating }) => (
            <tr key={game}>
              <th class="text">
                <a href={link("game", game)}>{gameOf(game).name}</a>
              </th>
              <td>{t("{wins} of {matches}", { wins, matches })}</td>
              <td>{(meanScore * pointUnit).toLocaleString(language, { maximumFractionDigits: 1 })}</td>
              <td>{bestRun}</td>
              <td>
                {rating?.rating ?? "–"}
                {rating?.rank ? <small>{t("Place {rank}", { rank: rating.rank })}</small> : null}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function RatingHistory({ playerId, statistics }: { playerId: string; statistics: Statistics }) {
  const { game, rating } = statistics;
  const { value, error } = useAnswer(
    () => ratings.listRatingHistory({ playerId, game, pageSize: PLOTTED_MATCHES }),
    [rating?.matches],
  );
  const title = t("Rating in {game}", { game: gameOf(game).name });
  return (
    <section class="box" aria-label={title}>
      <h2>{title}</h2>
      {value?.changes.length ? (
        <RatingPlot changes={[...value.changes].reverse()} />
      ) : (
        <p class="quiet">{error ? explain(error) : t("Loading…")}</p>
      )}
    </section>
  );
}

/** Another player's page lists only the matches against the visitor, since the rest may be private. */
export function ProfilePage({ id }: { id: string }) {
  const [game, setGame] = useState("");
  const inputs = [useBeat(REFRESH_MS), me.use()?.name];
  const { value, error } = useAnswer(() => ratings.getStatistics({ playerId: id, ranks: true }), inputs);
  useTitle(value?.player?.name ?? t("Profile"));
  if (!value?.player) return <Pending error={error} />;
  const { player, statistics } = value;
  const isOwn = isMe(player);
  const plotted = statistics.find((each) => each.rating && [each.game, ""].includes(game));
  const load = (count: number) =>
    firstOf(count, (paging) => ratings.listMatches({ ...paging, game, opponentId: isOwn ? "" : player.id }));
  return (
    <main class="page medium stack profile">
      <h1>
        <bdi>{player.name}</bdi>
      </h1>
      {statistics.length > 0 && <Totals statistics={statistics} />}
      {statistics.length > 1 && (
        <Select
          label={t("Game")}
          value={game}
          options={[
            ["", t("All games")],
            ...statistics.map(({ game }) => [game, gameOf(game).name] as const),
          ]}
          onChange={setGame}
        />
      )}
      {plotted && <RatingHistory key={plotted.game} playerId={player.id} statistics={plotted} />}
      <TableList
        key={`matches of ${game}`}
        title={isOwn ? t("Your matches") : t("Your matches against this player")}
        load={load}
        empty={t("There are no finished matches to show.")}
      />
    </main>
  );
}
