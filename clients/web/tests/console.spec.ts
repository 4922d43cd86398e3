import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessibility";
import { expect, PHONE, test } from "./support/fixtures";
import { button } from "./support/playing";
import { HOST_KEY, Server } from "./support/server";

const RUDE_NAME = "<img src=x>Rude";
const RUDE_LINE = "<b>You</b> are a <script>fool()</script>";
const REASON = "<i>Insults</i>";
const MARKUP = "main img, main script, main i, .line b b, .evidence b, dialog img, dialog b";

async function signIn(page: Page, key: string): Promise<void> {
  await page.getByLabel("The host key, or a named key").fill(key);
  await button(page, "Sign in").click();
}

/** Clicks a button that asks first, and then the one in its dialog. */
async function confirm(page: Page, label: string, within = page.locator("main")): Promise<void> {
  await within.getByRole("button", { name: label, exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name: label }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

function tab(page: Page, name: string) {
  return page.getByRole("navigation").getByRole("link", { name });
}

/** Opens pages on the nodes of a server of the test's own. */
const ownTest = test.extend<{ open: (url: string, token?: string) => Promise<Page>; own: Server[] }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from its pattern
  own: async ({}, use) => {
    const servers: Server[] = [];
    await use(servers);
    for (const server of servers) await server.remove();
  },
  open: async ({ browser, faults }, use) => {
    const pages: Page[] = [];
    await use(async (url, token) => {
      const page = await browser.newPage({ acceptDownloads: true });
      pages.push(page);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      if (token) {
        const keep = (kept: string) => location.host && (localStorage["cardhall.token"] ??= kept) !== "";
        await page.addInitScript(keep, JSON.stringify(token));
      }
      await page.goto(url);
      return page;
    });
    for (const page of pages) await page.close();
  },
});

ownTest(
  "a rude line leads by a report to a ban on another node, and to the audit trail",
  async ({ own, open }) => {
    const server = new Server(2, ["--archive=sqlite:///archive.sqlite"]);
    own.push(server);
    await server.start();
    const [first, second] = server.cluster!.ports.map((port) => `http://127.0.0.1:${port}/`) as [
      string,
      string,
    ];
    const [annToken, rudeToken] = [await server.guest("Ann"), await server.guest(RUDE_NAME)];
    const made = { game: "scarto", seats: [{}, {}, {}] };
    const tableId = (await server.call<{ table: { id: string } }>("TableService/CreateTable", made)).table.id;
    const scopes = ["SCOPE_READ", "SCOPE_MODERATION"];
    const { secret } = await server.call<{ secret: string }>("HostService/CreateKey", {
      name: "mia",
      scopes,
    });

    const rude = await open("about:blank", rudeToken);
    const opening = rude.waitForEvent("websocket");
    const loaded: string[] = [];
    rude.on("request", (request) => loaded.push(request.url()));
    await rude.goto(`${second}#/table/${tableId}`);
    const socket = await opening;
    await rude.getByLabel("Say something").fill(RUDE_LINE);
    await button(rude, "Send").click();
    expect(loaded.filter((url) => url.includes("admin"))).toEqual([]);

    const page = await open(`${first}#/table/${tableId}`, annToken);
    await expect(page.getByRole("log")).toContainText(RUDE_LINE);
    await button(page, "Report").click();
    await page.getByLabel("Anything to add?").fill("<u>Look</u>");
    await page.getByLabel("Also block them").check();
    await expect(page.locator(MARKUP)).toHaveCount(0);
    await button(page, "Send the report").click();
    await button(page, "Done").click();
    await expect(page.getByRole("log")).not.toContainText("fool");

    await page.goto(`${first}admin`);
    await signIn(page, annToken);
    await expect(page.getByRole("alert")).toContainText("needs the host key");
    await signIn(page, secret);
    await tab(page, "Reports").click();
    const report = page.getByRole("article");
    await expect(async () => {
      await button(page, "Refresh").click();
      await expect(report.locator("mark")).toHaveText(RUDE_LINE, { timeout: 3000 });
    }).toPass();
    await expect(report).toContainText(RUDE_NAME);
    await expect(report.locator("q")).toHaveText("<u>Look</u>");
    await expect(page.locator(MARKUP)).toHaveCount(0);
    await button(page, "Ban").click();
    await page.getByLabel("Reason").fill(REASON);
    expect(socket.isClosed()).toBe(false);
    await page.getByRole("dialog").getByRole("button", { name: "Ban" }).click();
    await expect(page.getByText("There are no such reports.")).toBeVisible();

    await expect.poll(() => socket.isClosed()).toBe(true);
    await expect(rude.getByRole("alert")).toContainText(`The reason: ${REASON}`);

    await tab(page, "Audit").click();
    const entry = page.getByRole("row").filter({ hasText: "BanPlayer" });
    await expect(async () => {
      await button(page, "Refresh").click();
      await expect(entry).toContainText(REASON, { timeout: 3000 });
    }).toPass();
    await expect(entry.getByRole("link")).toHaveText(["mia", "BanPlayer", RUDE_NAME]);
    await expect(page.locator(MARKUP)).toHaveCount(0);

    await entry.getByRole("link", { name: RUDE_NAME }).click();
    await confirm(page, "Lift the ban");
    await expect(async () => {
      await rude.reload();
      await expect(rude.getByLabel("Say something")).toBeVisible({ timeout: 5000 });
    }).toPass();
  },
);

if (process.env.LONG_TESTS) {
  ownTest("the console's other pages, on a server that keeps much to its host", async ({ own, open }) => {
    let status = 500;
    const receiver = createServer((_, response) => response.writeHead(status).end()).listen(0, "127.0.0.1");
    await once(receiver.unref(), "listening");
    const server = new Server(1, [
      ...["--games=munta,scarto", "--no-player-tables", "--no-player-tournaments", "--no-renaming"],
      `--webhook-urls=http://127.0.0.1:${(receiver.address() as AddressInfo).port}/`,
      `--webhook-secrets=whsec_${"A".repeat(40)}`,
      "--webhook-kinds=finished",
    ]);
    own.push(server);
    await server.start();
    const mint = async (userId: string, name: string) =>
      (await server.call<{ token: string }>("HostService/MintToken", { userId, name })).token;
    const [ann, bob] = [await mint("u-1", "Annabel"), await mint("u-2", RUDE_NAME)];
    const seats = [{ reservedForUserId: "u-1" }, { reservedForUserId: "u-2" }];
    const made = { game: "munta", seats, visibility: "VISIBILITY_PRIVATE" };
    const tableId = (await server.call<{ table: { id: string } }>("TableService/CreateTable", made)).table.id;
    for (const token of [ann, bob]) await server.call("TableService/JoinTable", { tableId }, token);
    await server.call("ChatService/Say", { tableId, text: RUDE_LINE }, bob);

    const player = await open(`${server.url}#/game/munta`, ann);
    await expect(player.locator(".starts button")).toHaveText(["Quick match"]);
    await player.setViewportSize(PHONE);
    await player.goto(`${server.url}#/table/${tableId}`);
    await button(player, "Score").click();
    await player.getByText("Report or block a player").click();
    await button(player, "Block").click();
    await expect(button(player, "Unblock")).toBeVisible();
    await button(player, "Report").click();
    await player.getByLabel("What is wrong?").selectOption({ label: "Their name" });
    await expectAccessible(player);
    await button(player, "Send the report").click();
    await button(player, "Done").click();

    const page = await open(`${server.url}admin/`);
    await signIn(page, "wrong");
    await expect(page.getByRole("alert")).toContainText("not a key of this server");
    await signIn(page, ` ${HOST_KEY} `);
    await tab(page, "Tables").click();
    await page.getByLabel("Status").selectOption({ label: "Waiting" });
    await expect(page.getByText("No live table fits.")).toBeVisible();
    await page.getByLabel("Status").selectOption({ label: "Playing" });
    await page.getByRole("link", { name: tableId }).click();
    await expect(page.getByRole("region", { name: "Chat" })).toContainText(RUDE_LINE);
    await expect(page.locator(MARKUP)).toHaveCount(0);
    await confirm(page, "Delete");
    await expect(page.getByText("Nothing has been said.")).toBeVisible();
    await confirm(page, "Abort");
    await expect(page.getByRole("region", { name: "Settings and seats" })).toContainText("Aborted");

    await page.reload();
    await tab(page, "Health").click();
    const webhooks = page.getByRole("region", { name: "Failed webhooks" });
    const refreshed = (text: string) =>
      expect(async () => {
        await button(page, "Refresh").click();
        await expect(webhooks).toContainText(text, { timeout: 2000 });
      }).toPass();
    await refreshed("500");
    await expectAccessible(page);
    status = 200;
    await confirm(page, "Retry all", webhooks);
    await refreshed("No webhook has failed.");
    await confirm(page, "Retry all", page.getByRole("region", { name: "Parked jobs" }));

    await tab(page, "Players").click();
    await page.getByLabel("A name or its start").fill("<IMG");
    await button(page, "Find").click();
    await page.getByRole("link", { name: RUDE_NAME }).click();
    await button(page, "Rename").click();
    await page.getByLabel("New name").fill("Bob");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("article")).toContainText(`Bob, then called ${RUDE_NAME} · Name`);
    await expectAccessible(page);
    await confirm(page, "Dismiss");
    await expect(page.getByRole("article")).toContainText("Dismissed by the host key");
    await button(page, "Sign out").click();
    await expect(button(page, "Sign in")).toBeVisible();

    await player.goto(server.url);
    await player.locator(".who").click();
    await expect(player.getByText("1 blocked player")).toBeVisible();
    await expect(player.getByLabel("Your name")).toHaveCount(0);
    await player.getByText("Your data").click();
    const [download] = await Promise.all([
      player.waitForEvent("download"),
      button(player, "Download my data").click(),
    ]);
    expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toMatchObject({
      profile: [{ name: "Annabel" }],
    });
    await button(player, "Delete my account").click();
    await button(player, "Delete my account").last().click();
    await expect(player.locator(".who")).toContainText("Guest");
  });
}
