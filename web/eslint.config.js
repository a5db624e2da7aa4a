import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(js.configs.recommended, typescript.configs.recommended, {rules: {"no-undef": "off"}}, {
  // These scripts share one scope, in which only tsc sees what is used.
  files: ["**/page/*", "**/worker/*"].map((pattern) => `${pattern}.{js,ts}`),
  rules: {"@typescript-eslint/no-unused-vars": "off"},
});
