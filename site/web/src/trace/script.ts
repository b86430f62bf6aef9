/** The part of a practice script that the trace shows. */

const RULE = /^\s*\[\[\s*rule\s*\]\]/;

/** The numbered lines of the rule that holds `line`, without the next rule's comments. */
export function ruleAround(script: string, line: number): { number: number; text: string }[] {
  const lines = script.split(/\r?\n/).map((text, index) => ({ number: index + 1, text }));
  const starts = lines.filter(({ text }) => RULE.test(text)).map(({ number }) => number);
  const first = starts.findLast((number) => number <= line) ?? 1;
  const next = starts.find((number) => number > line) ?? Infinity;
  const rule = lines.filter(({ number }) => number >= first && number < next);
  return rule.slice(0, rule.findLastIndex(({ text }) => /^\s*[^\s#]/.test(text)) + 1);
}
