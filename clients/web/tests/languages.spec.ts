import { basename } from "node:path";
import { CATALOGUES, readCatalogue, textsInSource } from "../tools/catalogues.js";
import { expectAccessible } from "./support/accessibility";
import { expect, SMALL_PHONE, test } from "./support/fixtures";
import { button, play } from "./support/playing";

function argumentsOf(text: string): string[] {
  return [...new Set(text.match(/\{.*?\}/g))].sort();
}

for (const path of CATALOGUES) {
  test(`${basename(path)} has every text of the page, in every plural form, with its arguments`, () => {
    const { headers, translations } = readCatalogue(path);
    const plurals = Number(/nplurals=(\d)/.exec(headers["Plural-Forms"]!)![1]);
    const texts = textsInSource();
    const wrong = texts.filter(({ msgctxt, msgid, msgid_plural }) => {
      const forms = translations[msgctxt]?.[msgid]?.msgstr.filter(Boolean) ?? [];
      const wanted = argumentsOf(msgid_plural ?? msgid).join();
      return (
        forms.length !== (msgid_plural ? plurals : 1) ||
        forms.some((form) => argumentsOf(form).join() !== wanted)
      );
    });
    expect(wrong, "run `make words`, and fill these in").toEqual([]);
    expect(Object.values(translations).flatMap(Object.keys).filter(Boolean)).toHaveLength(texts.length);
  });
}

test("the browser's language is taken, and the settings change it", async ({ server, browser }) => {
  const page = await browser.newPage({ locale: "hr-HR" });
  await page.goto(server.url);
  await expect(page.locator("html")).toHaveAttribute("lang", "hr");
  await page.locator(".who").click();
  await page.getByLabel("Jezik").selectOption("it");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Scegli un gioco");
  await page.close();
});

for (const [language, start, rules, howToPlay, won] of [
  ["it", "Gioca contro i bot", "Regole", "Come si gioca", /\d+ carte prese/],
  ["hr", "Igraj protiv botova", "Pravila", "Kako se igra", /\d+ (osvojene karte|osvojenih karata)/],
] as const) {
  test(`a deal is played with no English word in ${language}`, async ({ visit }) => {
    const page = await visit("#/game/karnoeffel", { language, viewport: SMALL_PHONE });
    const english = /\b(the|and|of|is|you|your|plays?|cards?|trick|deal)\b/i;
    await button(page, start).click();
    await play(page, 3);
    await expect(page.locator(".stage")).toContainText(won);
    expect(await page.locator("body").ariaSnapshot()).not.toMatch(english);
    await play(page);
    await button(page, rules).click();
    await expect(button(page, howToPlay)).toHaveAttribute("aria-pressed", "true");
    expect(await page.locator("body").ariaSnapshot()).not.toMatch(english);
    await expectAccessible(page);
  });
}
