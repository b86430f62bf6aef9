/** The result, or undefined if the action throws. Blocked storage throws as soon as it is named. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
