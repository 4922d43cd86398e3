// Reads the page's gettext catalogues, and finds the texts that its source wants translated.
import { readdirSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { GettextExtractor, JsExtractors } from "gettext-extractor";
import { po } from "gettext-parser";

const WEB = fileURLToPath(new URL("..", import.meta.url));

export const CATALOGUES = readdirSync(`${WEB}locales`).map((name) => `${WEB}locales/${name}`);

/**
 * @param {string} path
 * @returns {{ headers: Record<string, string>, translations: Record<string, Record<string, { msgstr: string[] }>> }}
 */
export function readCatalogue(path) {
  return po.parse(readFileSync(path));
}

export function textsInSource() {
  const extractor = new GettextExtractor();
  const call = (names, places) => JsExtractors.callExpression(names, { arguments: places });
  extractor
    .createJsParser([
      call(["t", "tRich"], { text: 0 }),
      call("tIn", { context: 0, text: 1 }),
      call("tCount", { text: 1, textPlural: 2 }),
    ])
    .parseFilesGlob(`${WEB}src/**/*.@(ts|tsx)`);
  return extractor.getMessages().map(({ context, text, textPlural, references }) => ({
    msgctxt: context ?? "",
    msgid: text ?? "",
    msgid_plural: textPlural ?? undefined,
    files: [...new Set(references.map((place) => relative(WEB, place.replace(/:\d+$/, ""))))].sort(),
  }));
}

/** A catalogue as the page's gettext library takes it. */
export function compiled(path) {
  const { headers, translations } = readCatalogue(path);
  const entries = Object.values(translations)
    .flatMap(Object.values)
    .filter(({ comments }) => !comments?.flag?.includes("fuzzy"))
    .map(({ msgctxt, msgid, msgstr }) => [msgctxt ? `${msgctxt}\u0004${msgid}` : msgid, msgstr]);
  return { ...Object.fromEntries(entries), "": { plural_forms: headers["Plural-Forms"] } };
}
