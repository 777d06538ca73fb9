import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/", "goldlight-out/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // These are joined into one script of the report's page.
  { files: ["golden/suite/report/*.js"], languageOptions: { sourceType: "script" } },
];
