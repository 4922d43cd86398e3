import { DESK, expect, PHONE, SMALL_PHONE, test } from "./support/fixtures";
import { nextTurn } from "./support/playing";
import { HARD_SCENES, stage } from "./support/scenes";

/** What is cut off or covered: a card's index, a button, or a part of the page that has to be scrolled.
 * On a small phone, the other seats may be scrolled to. */
function hiddenThings(isSmall: boolean): string[] {
  const things = isSmall ? ":is(.holding, .trick) [data-code], .move" : "[data-code], .move";
  const covered = [...document.querySelectorAll(`.stage :is(${things})`)].filter((thing) => {
    const { x, y, width, height } = thing.getBoundingClientRect();
    const spots = thing.matches(".move") ? [0.5] : [0.15, 0.42]; // a card's rank and its suit
    const isOnTop = (down: number) =>
      thing.contains(document.elementFromPoint(x + width * 0.19, y + height * down));
    return thing.checkVisibility() && !spots.every(isOnTop);
  });
  const scrolled = [...document.querySelectorAll(isSmall ? "html, .stage" : "html, .stage, .felt")].filter(
    (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight,
  );
  return [...covered, ...scrolled].map((thing) => thing.ariaLabel ?? `${thing.tagName} ${thing.className}`);
}

/** Those of which less than 32 by 34 pixels answer to a tap. */
function cardsTooSmallToTap(): (string | null)[] {
  const missed = [...document.querySelectorAll(".hand button")].filter((card) => {
    const { x, y } = card.getBoundingClientRect();
    const corners = [4, 32].flatMap((right) => [4, 34].map((down) => [x + right, y + down] as const));
    return !corners.every((corner) => card.contains(document.elementFromPoint(...corner)));
  });
  return missed.map((card) => card.ariaLabel);
}

for (const [name, scene] of Object.entries(HARD_SCENES)) {
  test(`${name} fits a phone and a desk, with every card and move in sight`, async ({ server, visit }) => {
    const { address, token } = await stage(server, scene);
    const page = await visit(address, { token });
    await nextTurn(page);
    for (const viewport of [DESK, PHONE, SMALL_PHONE]) {
      await page.setViewportSize(viewport);
      await expect(page.locator(".panel")).toHaveCount(viewport === DESK ? 1 : 0);
      expect(
        await page.evaluate(hiddenThings, viewport === SMALL_PHONE),
        `at a width of ${viewport.width}`,
      ).toEqual([]);
      await expect(page.locator(".prompt")).toBeInViewport({ ratio: 1 });
    }
    expect(await page.evaluate(cardsTooSmallToTap)).toEqual([]);
  });
}
