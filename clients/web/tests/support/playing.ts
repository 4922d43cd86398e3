// Plays as a person does, by what the page offers.
import type { Page } from "@playwright/test";

const DOUBLE_TAP_MS = 400;
const ON_OFFER = '[data-state="asked"] :is(.move, .playable, .open)';
const PICKING = '.stage:has(.card-button[aria-pressed="true"]):has([data-state="asked"])';
const FURTHER_CARD = `${PICKING}:not(:has(.move)) .playable:not([aria-pressed="true"])`;
/** What picked cards may be used for, or the moves of a menu that has been opened. */
const SECOND_STEP = `${PICKING} .move, .menu .move`;

export function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true });
}

export function tableIdOf(page: Page): string {
  return /#\/table\/([^?]+)/.exec(page.url())![1]!;
}

/** Clicks where a card shows in a fan: near its index. */
export async function tap(page: Page, card: string): Promise<void> {
  await page
    .getByRole("toolbar")
    .getByRole("button", { name: card })
    .click({ position: { x: 12, y: 20 } });
}

/** Waits until the page offers moves, or shows a score. Gives the turn, or 0 for the score. */
export async function nextTurn(page: Page, after = 0): Promise<number> {
  const found = await page.waitForFunction((last) => {
    const turn = Number(document.querySelector<HTMLElement>('[data-state="asked"]')?.dataset.turn);
    return document.querySelector(".outcome") ? "0" : turn > last && String(turn);
  }, after);
  return Number(await found.jsonValue());
}

declare global {
  var recentClicks: { x: number; y: number; timeStamp: number }[] | undefined;
}

/** Waits first if the page would take this for the second half of a double tap. */
export async function clickAfresh(page: Page, spot: { x: number; y: number }): Promise<void> {
  await page.evaluate(
    async ({ x, y, gap }) => {
      if (!globalThis.recentClicks) {
        globalThis.recentClicks = [{ x, y, timeStamp: performance.now() }]; // any click may have come before
        addEventListener("click", (click) => (recentClicks = [...recentClicks!.slice(-3), click]), true);
      }
      const near = recentClicks!.filter((click) => Math.hypot(x - click.x, y - click.y) < 32);
      const wait = Math.max(...near.map((click) => click.timeStamp)) + gap - performance.now();
      if (wait > 0) await new Promise((done) => setTimeout(done, wait));
    },
    { ...spot, gap: DOUBLE_TAP_MS + 10 },
  );
  await page.mouse.click(spot.x, spot.y);
}

/** Clicks one of the moves on offer, which the turn's number picks. The click goes to whatever lies on top. */
export async function clickMove(page: Page, turn: number): Promise<void> {
  const click = async (selector: string) => {
    const spot = await page.evaluate(
      ([wanted, pick]) => {
        const offers = [...document.querySelectorAll(wanted)].filter((each) => each.checkVisibility());
        const box = offers[pick % offers.length]?.getBoundingClientRect();
        return box && { x: box.x + 12, y: box.y + 20 };
      },
      [selector, turn * 7] as const,
    );
    if (spot) await clickAfresh(page, spot);
    return spot !== undefined;
  };
  if (!(await click(ON_OFFER))) throw new Error(`turn ${turn} offers no move`);
  while (await click(FURTHER_CARD));
  await click(SECOND_STEP);
  await click(".turn dialog .primary");
}

/** Waits until one of the pages offers moves for a later turn. */
export async function nextToMove(pages: Page[], after: number): Promise<{ page: Page; turn: number }> {
  for (;;) {
    for (const page of pages) {
      const turn = Number(
        await page.evaluate(() => document.querySelector<HTMLElement>('[data-state="asked"]')?.dataset.turn),
      );
      if (turn > after) return { page, turn };
    }
    await pages[0]!.waitForTimeout(20);
  }
}

/** Plays until a score is shown, or for so many moves. Gives how many it made. */
export async function play(page: Page, most = Infinity): Promise<number> {
  let [made, turn] = [0, 0];
  while (made < most && (turn = await nextTurn(page, turn))) {
    await clickMove(page, turn);
    made++;
  }
  return made;
}

export async function setOption(page: Page, name: string, value: string): Promise<void> {
  await page.getByText("Options of the game").click();
  await page.getByLabel(name).fill(value);
}

/** Playwright keeps every page visible, so this only tells the page that it is not. */
export function hide(page: Page, hidden: boolean): Promise<void> {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}
