/**
 * Carries "Finish on this computer" to the tabs that it could not reach itself: those that are
 * open, and those that are brought back later, with their keys, by Back or by "Reopen closed tab".
 */

import { attempt } from "../attempt.ts";
import { site, siteUrl } from "../site.ts";
import { unsaved, unsavedUploads } from "./unsaved.ts";

/** In localStorage it names the last finish, and in a tab's own storage the last that it knows of. */
const MARK = "py_agent_settings:finished";
const OURS = /^py_agent|_api_key$/;

/** Throws if the other tabs cannot be told. Where storage is blocked, they have stored nothing. */
export function announceFinish(): void {
  if (!attempt(() => localStorage)) return;
  forgetTab();
  localStorage.setItem(MARK, `${site.course} ${Date.now()}`);
}

export function leave(): void {
  unsaved.clear();
  unsavedUploads.clear();
  // The page would stay in view until the next one arrives, or for good if it never does.
  document.body.replaceChildren();
  location.replace(siteUrl("finished/"));
}

/** Call this before anything reads a key. */
export function followFinishes(): void {
  const latest = () => attempt(() => localStorage.getItem(MARK));
  const known = latest();
  if (known && known !== sessionStorage.getItem(MARK)) {
    forgetTab();
    sessionStorage.setItem(MARK, known);
  }
  const check = () => {
    const mark = latest();
    if (!mark || mark === known) return;
    forgetTab();
    // Another course on this origin loses its keys, and keeps its work.
    if (mark.startsWith(`${site.course} `)) leave();
    else location.reload();
  };
  addEventListener("storage", check);
  // Back can draw a page from the back/forward cache before any of its scripts run.
  const { style } = document.documentElement;
  addEventListener("pagehide", () => style.setProperty("visibility", "hidden"));
  addEventListener("pageshow", () => {
    check();
    style.removeProperty("visibility");
  });
}

function forgetTab(): void {
  for (const name of Object.keys(sessionStorage)) {
    if (OURS.test(name)) sessionStorage.removeItem(name);
  }
}
