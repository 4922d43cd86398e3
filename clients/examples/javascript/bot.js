// A bot that enters a tournament: node bot.js http://HOST:PORT TOURNAMENT [CODE]
import { Cardhall, playEveryTable } from "@cardhall/client";

const [urls, tournamentId, entryCode] = process.argv.slice(2);

// The strategy: any legal move.
const choose = ({ choices }) => choices[Math.floor(Math.random() * choices.length)];

// An entrant has a player for each seat that it may fill. The others join by the first one's team code.
const players = [];
let entry;
do {
  const player = new Cardhall(urls.split(","));
  players.push(player);
  await player.createGuest("JavaScript");
  entry = await player.tournaments.enterTournament({ tournamentId, code: entry?.teamCode ?? entryCode });
  playEveryTable(player, choose);
} while (entry.tournament.entrants[entry.entrant - 1].members.length < entry.tournament.playersPerEntrant);
console.log(`entered as number ${entry.entrant}`);

let standings;
for await (const news of players[0].tournaments.watchTournament({ tournamentId })) {
  standings = news.standings ?? standings;
}
for (const { place, entrant, score } of standings.rows) console.log(place, entrant.name, score.mean);
for (const player of players) player.close();
