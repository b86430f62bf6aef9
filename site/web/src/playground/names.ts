/** What the files of a program may be called. */

export const MAX_FILES = 100;
const MAX_NAME = 200;

const NOT_ON_WINDOWS = /[<>:"|?*]|[. ](\/|$)|(^|\/)(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$)/i;

/** Whether it stays inside the program's folder. */
export function isSafePath(name: string): boolean {
  const isPlain = (part: string) => /^[^\\\p{C}]+$/u.test(part) && part !== "." && part !== "..";
  return name.length <= MAX_NAME && name.split("/").every(isPlain);
}

export const isScript = (name: string): boolean => /\.(practice\.toml|input\.txt)$/.test(name);

/** macOS gives "é" as two characters, which the one that is typed in code would not match. */
export function tidyName(typed: string): string {
  const unquoted = typed.trim().replace(/^(["'])(.*)\1$/, "$2");
  const path = unquoted.normalize("NFC").replaceAll("\\", "/").replace(/^\.\//, "");
  return path.replace(/\.py$/i, ".py");
}

/** Why a file cannot have this name beside the others. The rules suit a download on any system. */
export function nameProblem(name: string, others: string[]): string | undefined {
  if (!name) return "Type a name, such as tools.py.";
  if (name.length > MAX_NAME) return `A name can have up to ${MAX_NAME} characters.`;
  if (!isSafePath(name)) return `"${name}" is not a name inside the project. Try data/notes.txt.`;
  if (NOT_ON_WINDOWS.test(name)) {
    return `"${name}" would not work on Windows. Choose a name without < > : " | ? or *.`;
  }
  const isInside = (a: string, b: string) =>
    `${a}/`.toLowerCase().startsWith(`${b}/`.toLowerCase());
  const clash = others.find((other) => isInside(name, other) || isInside(other, name));
  if (clash) return `The project already has ${clash}. Choose another name.`;
  if (others.length >= MAX_FILES) return `A project can have ${MAX_FILES} files. Delete one first.`;
}
