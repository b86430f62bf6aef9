/** What the property tests have in common. */

import * as fc from "fast-check";

export const SEEDED = { seed: 1 };

export function textOf(alphabet: string, minLength: number, maxLength: number) {
  return fc.string({ unit: fc.constantFrom(...alphabet), minLength, maxLength, size: "max" });
}
