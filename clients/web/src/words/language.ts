// The page's own words, from the gettext catalogues in locales/. A text is its own key, in English.
import type { ComponentChild } from "preact";
import Tannin, { type TanninLocaleDomain } from "tannin";
import { kept } from "../page/store";

export const LANGUAGES: Record<string, string> = { en: "English", it: "Italiano", hr: "Hrvatski" };

/** Empty for the browser's. A change loads the page again, so a text may be translated once and kept. */
export const chosenLanguage = kept("language", "");
chosenLanguage.listen(() => location.reload());

export const language =
  [chosenLanguage.value, ...navigator.languages]
    .map((tag) => tag.split("-")[0]!.toLowerCase())
    .find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
document.documentElement.lang = language;

const catalogues = import.meta.glob<TanninLocaleDomain>("../../locales/*.po", { import: "default" });
const ENGLISH = { "": { plural_forms: (count: number) => Number(count !== 1) } };
const gettext = new Tannin({ page: (await catalogues[`../../locales/${language}.po`]?.()) ?? ENGLISH });

/** The text with each `{name}` replaced by what `write` makes of that name. */
export function filled<T>(text: string, write: (name: string) => T): (string | T)[] {
  return text
    .split(/\{(.*?)\}/)
    .flatMap<string | T>((piece, place) => (place % 2 ? [write(piece)] : piece || []));
}

type Values<T = string | number> = Record<string, T>;

/** `t("Deal {number} is over", { number })`. The text must be a literal, for `make words` to find. */
export function t(text: string, values: Values = {}): string {
  return tIn("", text, values);
}

/** For a text that means different things in different places: `tIn("a seat", "Open")`. */
export function tIn(context: string, text: string, values: Values = {}): string {
  return filled(gettext.dcnpgettext("page", context, text), (name) => values[name]).join("");
}

/** `tCount(count, "{count} card", "{count} cards")`. */
export function tCount(count: number, one: string, many: string, values: Values = {}): string {
  const text = gettext.dcnpgettext("page", "", one, many, count);
  return filled(text, (name) => (name === "count" ? count.toLocaleString(language) : values[name])).join("");
}

/** For values that are elements: `tRich("{name} invites you", { name: <bdi>…</bdi> })`. */
export function tRich(text: string, values: Values<ComponentChild>): ComponentChild[] {
  return filled(gettext.dcnpgettext("page", "", text), (name) => values[name]);
}

/** "A, B and C", or with "or". */
export function listed<T>(items: T[], type: Intl.ListFormatType = "conjunction"): (string | T)[] {
  const parts = new Intl.ListFormat(language === "en" ? "en-GB" : language, { type });
  return parts
    .formatToParts(items.map((_, place) => String(place)))
    .map((part) => (part.type === "element" ? items[Number(part.value)]! : part.value));
}
