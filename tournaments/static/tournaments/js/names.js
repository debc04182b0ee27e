// Matching typed letters against names, whatever their case, accents or order.

const words = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’‘`]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

// The elements whose `data-names` hold every typed word. Whole words come first.
export function matching(elements, typed) {
  const wanted = words(typed);
  const found = [];
  for (const element of elements) {
    const own = words(element.dataset.names);
    const letters = own.join("");
    if (wanted.every((word) => letters.includes(word))) {
      found.push({ element, whole: wanted.filter((word) => own.includes(word)).length });
    }
  }
  return found.sort((a, b) => b.whole - a.whole).map(({ element }) => element);
}
