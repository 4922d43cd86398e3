import type { Locator, Page } from "@playwright/test";
import { expect, PHONE, test } from "./support/fixtures";
import { clickAfresh, nextTurn } from "./support/playing";
import { BUILDING_SCENES, stage } from "./support/scenes";

async function tapOn(target: Locator): Promise<void> {
  const { x, y } = (await target.boundingBox())!;
  await clickAfresh(target.page(), { x: x + 12, y: y + 20 });
}

/** Cards by their codes, and buttons by the start of their words. */
async function tapAll(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) {
    const card = page.locator(`.card-button:has([data-code="${name}"])`);
    await tapOn(card.or(page.locator(".moves button", { hasText: new RegExp(`^${name}`) })).last());
  }
}

function codes(page: Page, within: string): () => Promise<string> {
  const cards = page.locator(`${within} [data-code]`);
  return () => cards.evaluateAll((found) => found.map((card) => card.dataset.code).join(" "));
}

test("moves of several cards are built by tapping them, in the hand and on the table", async ({
  server,
  visit,
}) => {
  const capture = await stage(server, BUILDING_SCENES.capture);
  const page = await visit(capture.address, { token: capture.token, viewport: PHONE });
  const sitAs = async (token: string, address: string) => {
    await page.evaluate((kept) => localStorage.setItem("cardhall.token", JSON.stringify(kept)), token);
    await page.goto(`${server.url}?${token.slice(-12)}${address}`);
    await nextTurn(page);
  };
  await nextTurn(page);
  await expect(page.locator(".barred")).toHaveCount(0);
  await tapAll(page, "KD");
  await expect(page.locator(".move")).toHaveCount(3);
  await tapAll(page, "5H", "5C");
  await expect(page.locator(".move")).toHaveCount(1);
  await tapAll(page, "Take");
  await expect.poll(codes(page, '[data-zone="table"]')).toBe("2S 3S");

  const eight = await stage(server, BUILDING_SCENES.eight);
  await sitAs(eight.token, eight.address);
  await expect.poll(codes(page, ".barred")).toBe("2H KD");
  await tapAll(page, "8C", "Play.*hearts");
  await expect(page.getByText("The suit is hearts")).toBeVisible();
  await expect.poll(codes(page, '[data-zone="pile"]')).toBe("8C");

  const equal = await stage(server, BUILDING_SCENES["equal-cards"]);
  await sitAs(equal.token, equal.address);
  await expect.poll(codes(page, ".hand")).toBe("10H 10H QC JD JD AD 9D AH KS AC AC 9C");
  await tapAll(page, "JD");
  await expect.poll(codes(page, ".hand")).toBe("10H 10H QC JD AD 9D AH KS AC AC 9C");

  const melds = await stage(server, BUILDING_SCENES.melds);
  await sitAs(melds.token, melds.address);
  await tapAll(page, "5H", "2H", "Meld");
  await expect.poll(codes(page, '[data-zone="meld.1/0"]')).toBe("2H 3H 4H 5H");
  for (const move of ["meld KC KD KH", "done"]) await melds.move(move);
  await sitAs(melds.tokens[1]!, melds.address);
  await tapAll(page, "6H", "Add");
  await expect.poll(codes(page, '[data-zone="meld.1/0"]')).toBe("2H 3H 4H 5H 6H");
});
