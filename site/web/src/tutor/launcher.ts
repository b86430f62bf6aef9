/** The header's button for the tutor. Only lessons have one. */
export const launcher = () => document.querySelector<HTMLElement>("[data-open-tutor]");
