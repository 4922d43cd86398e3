import { hall } from "../api/hall";
import { DeadEnd } from "../page/messages";
import { useTitle } from "../page/title";
import { Rulebook } from "../table/Rulebook";
import { t } from "../words/language";
import { Leaderboard } from "./Leaderboard";
import { NewTable } from "./NewTable";

export function GamePage({ id }: { id: string }) {
  const game = hall.games.find((each) => each.id === id.toLowerCase());
  useTitle(game?.name ?? t("There is no such game"));
  if (!game)
    return (
      <DeadEnd title={t("There is no such game")}>{t("The lobby lists the games of this server.")}</DeadEnd>
    );
  return (
    <main class="page">
      <h1>{game.name}</h1>
      <p class="lead">{game.about}</p>
      <div class="columns even game">
        <NewTable game={game} />
        <section class="box rules" aria-label={t("Rules")}>
          <Rulebook game={game.id} />
        </section>
        <Leaderboard game={game.id} />
      </div>
    </main>
  );
}
