/** Reads Python with the editor's parser, which makes what it can of unfinished code. */

import { type SyntaxNode, Tree, TreeFragment } from "@lezer/common";
import { parser } from "@lezer/python";
import { difference } from "../editor/difference.ts";
import type { File } from "../program.ts";

/** A cell reads its code at every draw. A file's last tree spares parsing what has not changed. */
const parsed = new Map<string, { text: string; tree: Tree }>();

function treeOf({ name, text }: File): Tree {
  const last = parsed.get(name) ?? { text: "", tree: Tree.empty };
  if (last.text === text) return last.tree;
  const { from, to, insert } = difference(last.text, text);
  const change = { fromA: from, toA: to, fromB: from, toB: from + insert.length };
  const tree = parser.parse(
    text,
    TreeFragment.applyChanges(TreeFragment.addTree(last.tree), [change]),
  );
  parsed.set(name, { text, tree });
  return tree;
}

/** The nodes of these types, in order. There are none in a hidden file, or one that is not Python. */
export function nodesIn(file: File, ...types: string[]): SyntaxNode[] {
  if (file.hidden || !file.name.endsWith(".py")) return [];
  const nodes: SyntaxNode[] = [];
  for (const cursor = treeOf(file).cursor(); cursor.next(); ) {
    if (types.includes(cursor.name)) nodes.push(cursor.node);
  }
  return nodes;
}

export function textOf(file: File, node: SyntaxNode | null | undefined): string {
  return node ? file.text.slice(node.from, node.to) : "";
}
