import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

const namesakes = Object.keys(es.rules).filter((rule) => rule.startsWith("no-iterator-prototype-"));

export default [
  es.configs["flat/restrict-to-es2018"],
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: "latest", sourceType: "module" },
    // Aggressive: a method such as .at() is refused by its name, whatever it is called on.
    settings: {
      "es-x": { aggressive: true },
      lintAllEsApis: true,
      polyfills: ["AbortController"], // Safari 12.0 has one that does nothing, so it waits longer
    },
    rules: {
      // Both browsers have these.
      "es-x/no-optional-catch-binding": "off",
      "es-x/no-array-prototype-flat": "off",
      "es-x/no-dynamic-import": "off",
      // An iterator's newer methods have the names of an array's old ones.
      ...Object.fromEntries(namesakes.map((rule) => [`es-x/${rule}`, "off"])),
      // Safari 12 lacks this part of ES2018.
      "es-x/no-regexp-lookbehind-assertions": "error",
      // The plugin cannot tell what an element is, so these are named here.
      "no-restricted-properties": [
        "error",
        ...["submitter", "requestSubmit", "replaceChildren", "showModal", "ariaPressed", "inert"].map(
          (property) => ({ property }),
        ),
      ],
    },
  },
];
