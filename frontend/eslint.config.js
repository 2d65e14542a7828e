import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

export default [
  { ignores: ["src/api/schema.d.ts"] },
  ...typescript.configs.recommendedTypeChecked,
  hooks.configs.flat.recommended,
  {
    languageOptions: { parserOptions: { projectService: true } },
    // This rule concerns the React compiler, which is not in use.
    rules: { "react-hooks/incompatible-library": "off" },
  },
];
