// A bot that enters a tournament, on code generated from the protos:
//   npm install && npm run generate && node bot.js HOST:PORT TOURNAMENT [CODE]
import { EventEmitter, on } from "node:events";
import { createClient } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { PlayerService } from "./gen/cardhall/v1/player_service_pb.js";
import { TableService } from "./gen/cardhall/v1/table_service_pb.js";
import { TournamentService } from "./gen/cardhall/v1/tournament_service_pb.js";

const [server, tournamentId, entryCode] = process.argv.slice(2);
const transport = createGrpcTransport({ baseUrl: `http://${server}` });
const [players, tables, tournaments] = [PlayerService, TableService, TournamentService].map((service) =>
  createClient(service, transport),
);

// The strategy: any legal move.
function choose(choices) {
  const choice = choices[Math.floor(Math.random() * choices.length)];
  return choice.amount ? `${choice.text} ${choice.amount.min}` : choice.text;
}

// One stream plays all of one player's tables.
async function play(headers) {
  const outbox = new EventEmitter();
  const batches = on(outbox, "moves");
  async function* requests() {
    yield { eventsOnly: true };
    for await (const [moves] of batches) yield { moves };
  }
  for await (const { updates } of tables.play(requests(), { headers })) {
    const moves = updates.flatMap(({ tableId, events }) => {
      const asked = events.findLast(({ kind }) => ["asked", "matchEnded"].includes(kind.case))?.kind.value;
      return asked?.choices?.length ? [{ tableId, turn: asked.turn, move: choose(asked.choices) }] : [];
    });
    if (moves.length) outbox.emit("moves", moves);
  }
}

// An entrant has a player for each seat that it may fill. The others join by the first one's team code.
let headers, entry;
do {
  const { token } = await players.createGuest({ name: "JavaScript" });
  headers = { authorization: `Bearer ${token}` };
  entry = await tournaments.enterTournament({ tournamentId, code: entry?.teamCode ?? entryCode }, { headers });
  play(headers);
} while (entry.tournament.entrants[entry.entrant - 1].members.length < entry.tournament.playersPerEntrant);
console.log(`entered as number ${entry.entrant}`);

let standings;
for await (const news of tournaments.watchTournament({ tournamentId }, { headers })) {
  standings = news.standings ?? standings;
}
for (const { place, entrant, score } of standings.rows) console.log(place, entrant.name, score.mean);
process.exit();
