/** Numbers as the cell and the trace write them. */

const whole = new Intl.NumberFormat("en");
const twoDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

export const number = (value: number): string => whole.format(value);

export function count(value: number, noun: string): string {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function duration(milliseconds: number): string {
  const rounded = Math.round(milliseconds);
  return rounded < 1000 ? `${rounded} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** One request often costs far less than a cent, which must not be shown as nothing. */
export function dollars(amount: number): string {
  return `$${amount >= 0.1 ? amount.toFixed(2) : twoDigits.format(amount)}`;
}
