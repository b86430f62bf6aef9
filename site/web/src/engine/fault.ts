import type { Failure } from "./protocol.ts";

/** An error in words for the learner. */
export class Fault extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof Fault) return error.failure;
  return { message: "The device model failed.", next: "Try again.", detail: String(error) };
}
