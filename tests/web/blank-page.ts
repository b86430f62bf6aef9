/** The little of a page that modules touch as they load. Import this before any of them. */

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const PRINT_TABLE = `
import dataclasses, json
from py_agent.providers import PROVIDERS
print(json.dumps({id: dataclasses.asdict(row) for id, row in PROVIDERS.items()}))
`;
const inVenv = process.platform === "win32" ? "Scripts/python.exe" : "bin/python";
const python = fileURLToPath(new URL(`../../.venv/${inVenv}`, import.meta.url));
/** The real table, so that its patterns are tried as JavaScript reads them. */
const providers = JSON.parse(execFileSync(python, ["-c", PRINT_TABLE], { encoding: "utf8" }));
providers.openai.retired["gpt-4"] = "2020-01-01";

Object.assign(globalThis, {
  addEventListener() {},
  document: { getElementById: () => ({ textContent: JSON.stringify({ providers }) }) },
  location: { href: "https://course.test/" },
  localStorage: { getItem: () => null },
});
