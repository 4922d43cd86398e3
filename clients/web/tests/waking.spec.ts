import { expect, PHONE, test } from "./support/fixtures";
import { clickMove, nextTurn } from "./support/playing";
import { stage } from "./support/scenes";

test.use({ nodes: 2 });

test("a page that was frozen wakes to dead connections, catches up and plays on", async ({
  server,
  visit,
}) => {
  const { address, token, tableId, move } = await stage(server, { game: "tarocchi", players: 4, moves: 6 });
  const page = await visit(address, { token, viewport: PHONE });
  const device = await page.context().newCDPSession(page);
  const seat = (await server.view(tableId)).toAct;
  let turn = await nextTurn(page);
  for (let round = 0; round < 3; round++) {
    await clickMove(page, turn);
    await expect.poll(async () => (await server.view(tableId)).turn).toBe(turn + 1);
    await device.send("Page.setWebLifecycleState", { state: "frozen" });
    server.cluster!.strandConnections();
    while ((await server.view(tableId)).toAct !== seat) await move();
    await device.send("Page.setWebLifecycleState", { state: "active" });
    turn = await nextTurn(page, turn);
    expect(turn).toBe((await server.view(tableId)).turn);
  }
  await device.detach();
});
