import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const NO_MARKUP = {
  selector: ":matches(Identifier, JSXIdentifier)[name=/^(dangerouslySetInner|inner|outer)HTML$/]",
  message: "Text stays text: build elements instead.",
};

export default defineConfig(
  { ignores: ["**/gen", "**/dist", "**/*.js"] },
  js.configs.recommended,
  typescript.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      "no-restricted-syntax": [
        "error",
        NO_MARKUP,
        {
          selector:
            "JSXText[value=/[A-Za-z]{2}/]:not([value='cardhall']), " +
            "JSXAttribute[name.name=/^(aria-label|label|title|placeholder|question)$/] > Literal[value!='cardhall']",
          message: "Pass words through t(), so that they are translated.",
        },
      ],
    },
  },
  // The console is in English alone.
  { files: ["web/src/admin/**"], rules: { "no-restricted-syntax": ["error", NO_MARKUP] } },
);
