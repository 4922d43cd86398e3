// Run by test_sdk.py against the packed SDK, with the node's address and secrets in the environment.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { allPages, Cardhall, playEveryTable, TableStatus } from "@cardhall/client";

const { NODE_URL, HOST_KEY, JWT, EXPIRED_JWT } = process.env;
const DUEL = { game: "blackjack", seats: [{}, { bot: "greedy" }], options: { max_deals: 3 } };
const LIBERA = {
  game: "libera",
  seats: [{}, { bot: "greedy" }, { bot: "random" }],
  options: { max_deals: 1 },
};

function client(t, urls = NODE_URL, options = {}) {
  const made = new Cardhall(urls, options);
  t.after(() => made.close());
  return made;
}

async function seated(hall, request = DUEL) {
  if (!hall.token) await hall.createGuest("Ann");
  const tableId = (await hall.tables.createTable(request)).table.id;
  return { tableId, joined: await hall.join({ tableId }) };
}

async function until(isSo) {
  while (!(await isSo())) await sleep(20);
}

/** Stands before the node. It can refuse sockets, drop the node's answers, and cut every connection. */
async function proxy(t, { sockets = true } = {}) {
  const open = new Set();
  const state = {
    upgrades: 0,
    renewals: 0,
    deaf: false,
    dropped: 0,
    cut: () => open.forEach((each) => each.destroy()),
  };
  const server = createServer((near) => {
    const far = connect(new URL(NODE_URL).port, "127.0.0.1");
    for (const side of [near, far]) {
      open.add(side.on("error", () => {}).on("close", () => [near, far].forEach((each) => each.destroy())));
    }
    near.on("data", (data) => {
      const isUpgrade = data.includes("Upgrade: websocket");
      state.upgrades += isUpgrade;
      state.renewals += data.includes("/RenewToken");
      if (isUpgrade && !sockets) near.end("HTTP/1.1 400 Bad Request\r\n\r\n");
      else far.write(data);
    });
    far.on("data", (data) => (state.deaf ? state.dropped++ : near.write(data)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => (state.cut(), server.close()));
  return Object.assign(state, { url: `http://127.0.0.1:${server.address().port}` });
}

/** Lets a call reach the node, and loses its answer. */
async function losingTheAnswer(way, call) {
  way.deaf = true;
  const [answer, dropped] = [call(), way.dropped];
  answer.catch(() => {});
  await until(() => way.dropped > dropped);
  way.cut();
  way.deaf = false;
  return answer;
}

for (const sockets of [true, false]) {
  const over = sockets ? "over the socket" : "behind a proxy that refuses sockets";

  test(`a table holds GetView's view and each event once, through cuts, ${over}`, async (t) => {
    const way = await proxy(t, { sockets });
    const hall = client(t, way.url);
    const { tableId, joined } = await seated(hall, LIBERA);
    const [table, numbers] = [hall.watch({ tableId }), []];
    let moves = 0;
    for await (const { view, events } of table) {
      numbers.push(...events.map(({ number }) => number));
      if (!view.choices.length) continue;
      const timeless = (each) =>
        JSON.parse(
          JSON.stringify({ ...each, serverTime: 0, connected: 0 }, (_, value) =>
            typeof value === "bigint" ? `${value}` : value,
          ),
        );
      assert.deepEqual(timeless(view), timeless((await hall.tables.getView({ tableId })).view));
      await table.play(view.choices[0]);
      if (++moves % 4 === 0) way.cut();
    }
    assert.equal((await table.done).status, TableStatus.FINISHED);
    assert.ok(moves >= 8 && numbers.every((number, place) => number === numbers[0] + place));
    const { record } = await hall.tables.getRecord({ tableId });
    assert.deepEqual([record.commitment, record.entropy[joined.seat]], [joined.commitment, joined.entropy]);
    assert.equal(joined.entropy.length, 32);
  });

  test(`errors have typed reasons, ${over}`, async (t) => {
    const hall = client(t, (await proxy(t, { sockets })).url);
    await assert.rejects(hall.players.getSelf({}), { code: "unauthenticated", reason: "TOKEN_MISSING" });
    const { tableId } = await seated(hall, LIBERA);
    const illegal = await hall.tables.playMove({ tableId, turn: 1, move: "number 5" }).catch((error) => error);
    assert.deepEqual(
      [illegal.name, illegal.reason, illegal.phrase.rule],
      ["CardhallError", "ILLEGAL_MOVE", "L2"],
    );
    await assert.rejects(hall.watch({ tableId: "0".repeat(16) }).done, {
      code: "not_found",
      reason: "UNKNOWN_TABLE",
    });
    await assert.rejects(hall.players.getSelf({}, { signal: AbortSignal.abort() }), { reason: "CANCELLED" });
    if (sockets) await assert.rejects(hall.players.rename({ name: "x".repeat(2e6) }), { reason: "TOO_LONG" });
    else
      await assert.rejects(
        playEveryTable(hall, () => ""),
        { reason: "NO_SOCKET" },
      );
  });

  test(`a call whose answer is lost is repeated only if that is safe, ${over}`, async (t) => {
    const way = await proxy(t, { sockets });
    const [hall, host] = [client(t, way.url), client(t, way.url, { token: HOST_KEY })];
    await seated(hall);
    await losingTheAnswer(way, () => hall.tables.createTable(DUEL));
    assert.equal((await allPages(hall.tables.listMyTables))[0].tables.length, 2);
    await host.host.listKeys({});
    const key = () => host.host.createKey({ name: `key-${sockets}`, scopes: [1] });
    await assert.rejects(losingTheAnswer(way, key), { reason: "UNREACHABLE" });
  });
}

test("calls and streams share one socket, and a dead node in the list is passed over", async (t) => {
  const [way, dead] = [await proxy(t), createServer((each) => each.destroy())];
  await once(dead.listen(0, "127.0.0.1"), "listening");
  t.after(() => dead.close());
  const hall = client(t, [`http://127.0.0.1:${dead.address().port}`, `${way.url}/`]);
  await hall.createGuest();
  const tables = await Promise.all(
    Array.from({ length: 10 }, async () => hall.watch({ tableId: (await seated(hall)).tableId })),
  );
  const playing = playEveryTable(hall, (view) => view.choices[0]);
  for (const view of await Promise.all(tables.map((table) => table.done)))
    assert.equal(view.status, TableStatus.FINISHED);
  assert.equal(way.upgrades, 1);
  hall.close();
  await playing;
});

test("a bot plays on through cuts, and an illegal move is thrown", async (t) => {
  const way = await proxy(t);
  const hall = client(t, way.url);
  const table = hall.watch({ tableId: (await seated(hall, { ...DUEL, options: { max_deals: 8 } })).tableId });
  const stop = new AbortController();
  let turns = 0;
  const playing = playEveryTable(hall, (view) => (++turns % 3 || way.cut(), view.choices[0]), stop);
  assert.equal((await table.done).status, TableStatus.FINISHED);
  stop.abort();
  await playing;
  await seated(hall, LIBERA);
  await assert.rejects(
    playEveryTable(hall, () => "dance"),
    { reason: "MALFORMED_MOVE" },
  );
});

test("a silent node counts as gone, the app is told, and a chat resumes from its cursor", async (t) => {
  const [way, told, heard] = [await proxy(t), [], []];
  const speaker = client(t);
  const { tableId } = await seated(speaker, { ...DUEL, seats: [{}, {}] });
  const hall = client(t, way.url, {
    token: speaker.token,
    silenceMs: 1500,
    onOnline: (online) => told.push(online),
  });
  await speaker.chat.say({ tableId, text: "one" });
  for await (const { lines } of hall.chat.watchChat({ tableId })) {
    heard.push(...lines.map(({ text }) => text));
    if (heard.length > 1) break;
    if (!lines.length) continue;
    way.deaf = true;
    void speaker.chat.say({ tableId, text: "two" }).then(async () => {
      await until(() => way.upgrades > 1);
      await until(() => (way.cut(), told.length));
      way.deaf = false;
      way.cut();
    });
  }
  assert.deepEqual(
    [heard, told],
    [
      ["one", "two"],
      [false, true],
    ],
  );
});

test("a call gives up after its patience, and a wrong address is named", async (t) => {
  const way = await proxy(t);
  way.deaf = true;
  const cutter = setInterval(way.cut, 20);
  t.after(() => clearInterval(cutter));
  await assert.rejects(client(t, way.url, { patienceMs: 200 }).games.listGames({}), {
    reason: "UNREACHABLE",
  });
  assert.throws(() => new Cardhall("127.0.0.1:50051"), /HTTP port/);
});

test("a refused JWT is fetched anew, but only once in a row", async (t) => {
  const tokens = [EXPIRED_JWT, JWT];
  assert.ok((await client(t, NODE_URL, { token: async () => tokens.shift() }).players.getSelf({})).userId);
  await assert.rejects(client(t, NODE_URL, { token: () => EXPIRED_JWT }).players.getSelf({}), {
    reason: "TOKEN_EXPIRED",
  });
});

test("a player's token is renewed at its first use, and again half-way through its life", async (t) => {
  const way = await proxy(t);
  const host = client(t, NODE_URL, { token: HOST_KEY });
  const { token } = await host.host.mintToken({
    userId: "renewed",
    lifetime: { seconds: 8n },
    renewable: true,
  });
  const hall = client(t, way.url, { token, socket: false });
  assert.equal((await hall.players.getSelf({})).userId, "renewed");
  await until(() => way.renewals === 2);
  assert.equal(way.upgrades, 0);
});
