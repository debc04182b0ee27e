// A page is whole without these, and only a little plainer.
const REFINEMENTS = [
  "css-focus-visible",
  "css-has",
  "css-marker-pseudo",
  "css-paged-media",
  "css-resize",
  "css-touch-action",
  "css3-cursors",
  "flexbox-gap", // old-browsers.css stands in for it
  "pointer",
  "prefers-color-scheme",
  "text-size-adjust",
];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      { ignorePartialSupport: true, ignore: [...REFINEMENTS, "css-math-functions"] },
    ],
    // The plugin misses these, and takes minmax() for max().
    "function-disallowed-list": ["min", "max", "clamp", "color-mix", "light-dark"],
    "selector-pseudo-class-disallowed-list": ["is", "where"],
    "property-disallowed-list": ["/^inset/", "/-(inline|block)$/", "aspect-ratio", "rotate", "scale", "translate"],
    "unit-disallowed-list": ["dvh", "svh", "lvh", "cqw", "cqh", "cqi", "lh"],
  },
};
