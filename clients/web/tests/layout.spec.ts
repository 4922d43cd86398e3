import { DESK, expect, PHONE, test } from "./support/fixtures";
import { nextTurn } from "./support/playing";
import { HARD_SCENES, stage } from "./support/scenes";

/** What is cut off or covered: a card's index, a button, or a part of the page that has to be scrolled. */
function hiddenThings(): string[] {
  const covered = [...document.querySelectorAll(".stage :is([data-code], .move)")].filter((thing) => {
    const { x, y, width, height } = thing.getBoundingClientRect();
    const spots = thing.matches(".move") ? [0.5] : [0.15, 0.42]; // a card's rank and its suit
    const isOnTop = (down: number) =>
      thing.contains(document.elementFromPoint(x + width * 0.19, y + height * down));
    return thing.checkVisibility() && !spots.every(isOnTop);
  });
  const scrolled = [...document.querySelectorAll("html, .stage, .felt")].filter(
    (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight,
  );
  return [...covered, ...scrolled].map((thing) => thing.ariaLabel ?? `${thing.tagName} ${thing.className}`);
}

for (const [name, scene] of Object.entries(HARD_SCENES)) {
  test(`${name} fits a phone and a desk, with every card and move in sight`, async ({ server, visit }) => {
    const { address, token } = await stage(server, scene);
    const page = await visit(address, { token });
    await nextTurn(page);
    for (const viewport of [DESK, PHONE]) {
      await page.setViewportSize(viewport);
      await expect(page.locator(".panel")).toHaveCount(viewport === DESK ? 1 : 0);
      expect(await page.evaluate(hiddenThings), `at a width of ${viewport.width}`).toEqual([]);
    }
  });
}
