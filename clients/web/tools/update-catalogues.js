// Adds the source's new texts to each catalogue, untranslated, and drops those that are gone.
import { writeFileSync } from "node:fs";
import { po } from "gettext-parser";
import { CATALOGUES, readCatalogue, textsInSource } from "./catalogues.js";

const texts = textsInSource();
for (const path of CATALOGUES) {
  const old = readCatalogue(path);
  const forms = Number(/nplurals=(\d+)/.exec(old.headers["Plural-Forms"])[1]);
  const translations = { "": { "": old.translations[""][""] } };
  for (const { files, ...text } of texts) {
    const { msgstr, comments } = old.translations[text.msgctxt]?.[text.msgid] ?? {};
    (translations[text.msgctxt] ??= {})[text.msgid] = {
      ...text,
      msgstr: msgstr ?? Array(text.msgid_plural ? forms : 1).fill(""),
      comments: { ...comments, reference: files.join(" ") },
    };
  }
  writeFileSync(path, po.compile({ ...old, translations }, { foldLength: 110 }));
}
