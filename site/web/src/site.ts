/** What the builder tells every page, in its `<script id="site" type="application/json">`. */

import type { Manifest, Sdk } from "./run/manifest.ts";

export type Format = "chat" | "responses" | "messages";

/** A row of the table in `py_agent/providers.py`, which describes each field. */
export interface Provider {
  id: string;
  name: string;
  base_url: string;
  formats: Format[];
  default_model: string;
  needs_key: boolean;
  key_url: string;
  key_prefixes: string[];
  key_pattern: string;
  key_check_path: string;
  usage_url: string;
  model_pattern: string;
  retired: Record<string, string>;
  version_pattern: string;
  browser_headers: Record<string, string>;
}

interface Site {
  /** The way from the document's first page to the site's top folder, such as `../../`. */
  root: string;
  /** Names saved work and caches, since several courses can share an origin. */
  course: string;
  providers: Record<string, Provider>;
  /** `SHORTEST_SECRET` in `py_agent/failures.py`. */
  shortestSecret: number;
  /** The teacher's choice. Its row has the course's own server and model. */
  defaultProvider: string;
  sharedComputers: boolean;
  runtime: Manifest;
  /** The modules of each framework that calls models, and the snapshot that starts it soonest. */
  frameworks: { pattern: string; snapshot: Sdk }[];
  /** The path of the file that lists every cell of the course. */
  cells: string;
  /** The path of the page in which the device model runs. */
  engine: string;
  /** The places in this course that a problem may link to, as paths from the top folder. */
  guides: Record<string, string>;
}

export const site: Site = JSON.parse(document.getElementById("site")?.textContent ?? "");

const topFolder = new URL(site.root, location.href);

/** The address of a file, given its path from the site's top folder. */
export function siteUrl(path: string): string {
  return new URL(path, topFolder).href;
}
