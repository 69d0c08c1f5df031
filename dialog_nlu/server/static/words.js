// Showing what the bot made of an utterance.
import { element, row, table } from "./elements.js";

const percent = (chance) => (chance === null ? "" : `${Math.round(chance * 100)}%`);
const note = (text) => text && element("small", "", text);

function example(word) {
  const reason = word.evidence.find((evidence) => evidence.example);
  if (!reason) return [];
  // The odd parts are the words that were marked as [word](category).
  const parts = reason.example.split(/\[([^\]]+)\]\([^)]+\)/);
  const sentence = parts.map((part, place) => (place % 2 ? element("u", "", part) : part));
  const figures = [reason.category, `similarity ${reason.similarity?.toFixed(2)}`, `weight ${reason.weight.toFixed(2)}`];
  return [...sentence, note(figures.join(" · "))];
}

function wordRow(word, { senses, categories }) {
  const name = (category) => (Object.hasOwn(categories, category) ? `${category} ${categories[category]}` : category);
  const runnersUp = word.alternatives.slice(0, 2).map((other) => `${other.category} ${percent(other.confidence)}`);
  const kind = [word.unknown && "unknown", word.pos.replace("_", " "), word.lemma !== word.text && word.lemma];
  return row(
    word.unknown ? "unknown" : word.sense || word.category ? "" : "faint",
    [element("b", "", word.text), note(kind.filter(Boolean).join(" "))],
    word.sense ? [senses[word.sense], note(word.sense)] : word.concept && `a kind of ${senses[word.concept]}`,
    [name(word.category), note(runnersUp.join(", "))],
    percent(word.confidence),
    example(word),
  );
}

export function report({ rule, state, slots, analysis }) {
  const filled = Object.entries(slots).map(([name, slot]) => [`{${name}}`, [slot].flat().map((one) => one.value).join("、")]);
  const facts = [["rule", rule ?? "none (fallback)"], ["state", state], ...filled];
  const words = table(
    ["Word", "Sense", "Category", "Confidence", "Most similar example"],
    analysis.words.map((word) => wordRow(word, analysis.glossary)),
  );
  words.lang = "ja";
  return [
    element("dl", "", ...facts.map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value)))),
    ...(analysis.words.length ? [words] : []),
  ];
}
