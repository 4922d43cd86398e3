import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "./support/fixtures";
import { clickMove, hide, nextTurn } from "./support/playing";
import { stage } from "./support/scenes";

test.use({ nodes: 2 });

/** Playwright keeps every page visible, and the browser freezes no visible page. So this does both by hand. */
async function whileFrozen(page: Page, meanwhile: () => Promise<void>): Promise<void> {
  await hide(page, true);
  const device = await page.context().newCDPSession(page);
  await device.send("Debugger.enable");
  await device.send("Debugger.pause");
  await meanwhile();
  await device.detach();
  await hide(page, false);
}

test("a page that was frozen wakes to dead connections, catches up and plays on", async ({
  server,
  visit,
}) => {
  const { address, token, tableId, move } = await stage(server, { game: "tarocchi", players: 4, moves: 6 });
  const page = await visit(address, { token, viewport: PHONE });
  const seat = (await server.view(tableId)).toAct;
  let turn = await nextTurn(page);
  for (let round = 0; round < 3; round++) {
    await clickMove(page, turn);
    await expect.poll(async () => (await server.view(tableId)).turn).toBe(turn + 1);
    await whileFrozen(page, async () => {
      server.cluster!.strandConnections();
      while ((await server.view(tableId)).toAct !== seat) await move();
    });
    turn = await nextTurn(page, turn);
    expect(turn).toBe((await server.view(tableId)).turn);
  }
  await page.close(); // with its dead connections
});
