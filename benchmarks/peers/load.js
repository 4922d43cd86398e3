// node load.js PEER PORT TABLES MOVES PID...: keep TABLES matches going, one connection a seat. After a
// warm-up, print as JSON what the next MOVES moves took: seconds, and CPU-seconds of the processes PID...
const fs = require("fs");
const [peer, port, tables, wanted, ...pids] = process.argv.slice(2);
const url = `http://127.0.0.1:${port}`;
const SEATS = [0, 1, 2];
let moves = 0;
const pick = (cards) => (moves++, cards[Math.floor(Math.random() * cards.length)]);
const sleep = (s) => new Promise((resolve) => setTimeout(resolve, s * 1000));
const cpu = () => pids.reduce((sum, pid) => {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return sum + (+stat[11] + +stat[12]) / 100;
}, 0);

// The first to sync creates the match, so the seats come one by one, and last the one who leads.
async function boardgameIo(id) {
  const { io } = require("socket.io-client");
  const over = [];
  for (const seat of [...SEATS].reverse()) {
    const socket = io(`${url}/scarto`, { transports: ["websocket"], forceNew: true });
    over.push(new Promise((resolve) => {
      const see = ({ G, _stateID }) => {
        if (G.over) return resolve(socket.close());
        if (!G.legal.length) return;
        const payload = { type: "play", args: [pick(G.legal)], playerID: `${seat}` };
        socket.emit("update", { type: "MAKE_MOVE", payload }, _stateID, id, `${seat}`);
      };
      socket.on("sync", (_, { state }) => see(state));
      socket.on("update", (_, state) => see(state));
    }));
    socket.emit("sync", id, `${seat}`, undefined, 3);
    await new Promise((resolve) => socket.once("sync", resolve));
  }
  await Promise.all(over);
}

async function colyseus() {
  const client = new (require("@colyseus/sdk").Client)(url);
  const rooms = [await client.create("scarto")];
  for (const _ of SEATS.slice(1)) rooms.push(await client.joinById(rooms[0].roomId));
  const over = rooms.map((room) => new Promise((resolve) => room.onMessage("view", (view) => {
    if (view.over) resolve();
    else if (view.legal.length) room.send("play", pick(view.legal));
  })));
  rooms[0].send("ready");
  await Promise.all(over);
  rooms.forEach((room) => room.leave());
}

(async () => {
  let matches = 0;
  const play = peer === "colyseus" ? colyseus : boardgameIo;
  for (let table = 0; table < +tables; table++) (async () => { for (;;) await play(`m${matches++}`); })();
  await sleep(4);
  const [before, used, began] = [moves, cpu(), performance.now()];
  while (moves - before < +wanted) await sleep(0.02);
  console.log(JSON.stringify({ moves: moves - before, seconds: (performance.now() - began) / 1000, cpu: cpu() - used }));
  process.exit(0);
})();
