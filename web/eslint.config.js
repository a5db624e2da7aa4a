import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(js.configs.recommended, typescript.configs.recommended, {
  // The page's scripts share one scope, in which only tsc sees what is defined and what is used.
  rules: {"no-undef": "off", "@typescript-eslint/no-unused-vars": ["error", {vars: "local"}]},
});
