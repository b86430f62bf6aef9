/** Runs the work when no other tab is running work of this name. */
export async function alone<T>(
  name: string,
  signal: AbortSignal,
  work: () => Promise<T>,
  onWait = () => {},
): Promise<T> {
  if (!isSecureContext) return work(); // Plain HTTP has no locks.
  const lock = `py-agent device ${name}`;
  const { held = [] } = await navigator.locks.query();
  if (held.some((each) => each.name === lock)) onWait();
  return navigator.locks.request(lock, { signal }, work);
}
