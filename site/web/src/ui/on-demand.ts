/** For code that is fetched only when it is wanted. If it cannot be, the learner is told. */
export function withCode<Module>(fetching: Promise<Module>, use: (code: Module) => unknown): void {
  fetching.then(use, () => {
    alert(
      "This part of the site could not be loaded. Check your connection, then reload the page.",
    );
  });
}
