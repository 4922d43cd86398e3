import type { Game } from "@cardhall/client";
import { hall } from "../api/hall";
import { link } from "../page/route";
import { useTitle } from "../page/title";
import { TournamentList } from "../tournament/TournamentList";
import { listed, t, tCount } from "../words/language";
import { Invitations } from "./Invitations";
import { LiveTables, OwnTables } from "./TableList";

function playersOf({ seatCounts }: Game): string {
  const [least = 0, most = 0] = [seatCounts[0], seatCounts.at(-1)];
  const isRange = seatCounts.length > 2 && most - least + 1 === seatCounts.length;
  const counts = isRange ? `${least}–${most}` : listed(seatCounts.map(String), "disjunction").join("");
  return tCount(most, "{counts} player", "{counts} players", { counts });
}

export function Lobby() {
  useTitle(t("Lobby"));
  return (
    <main class="page">
      <h1>{t("Pick a game")}</h1>
      <p class="lead">
        {t("Play against bots, friends or whoever is here. There is nothing to sign up for.")}
      </p>
      <Invitations />
      <div class="columns lobby">
        <OwnTables />
        <ul class="games">
          {hall.games.map((game) => (
            <li>
              <a class="box" href={link("game", game.id)}>
                <b>{game.name}</b>
                <small>{playersOf(game)}</small>
                <span>{game.about}</span>
              </a>
            </li>
          ))}
        </ul>
        <div class="stack">
          <LiveTables />
          <TournamentList />
          <a class="button" href={link("player")}>
            {t("Your profile")}
          </a>
          <a class="button" href={link("replay")}>
            {t("Open a record")}
          </a>
        </div>
      </div>
    </main>
  );
}
