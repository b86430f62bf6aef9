/** The CodeMirror editor. It is the cell's heaviest part, so it is a chunk of its own. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";

import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { Annotation, EditorState, type Extension, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { File } from "../program.ts";
import { difference } from "./difference.ts";
import { python } from "./python.ts";
import { theme } from "./theme.ts";

/** Marks a change that the cell made, and so need not be told of. */
const fromCell = Annotation.define<boolean>();

export class Editor {
  #view: EditorView;
  #name = "";
  #lineBreak = "\n";
  /** Each tab keeps its own cursor and undo history. */
  #states = new Map<string, EditorState>();

  constructor(
    host: HTMLElement,
    private onEdit: (name: string, text: string) => void,
  ) {
    this.#view = new EditorView({ parent: host });
  }

  /** Shows a file. If its text was changed from outside, that change can be undone. */
  show(file: File, original: string): void {
    const view = this.#view;
    if (file.name !== this.#name) {
      this.#states.set(this.#name, view.state);
      this.#name = file.name;
      view.setState(this.#states.get(file.name) ?? this.#newState(file, original));
      this.#scrollTo(view.state.selection.main.head);
    }
    // The editor has one kind of line break. An edit is given back with the file's own.
    this.#lineBreak = file.text.includes("\r\n") ? "\r\n" : "\n";
    const [shown, text] = [view.state.doc.toString(), file.text.replace(/\r\n?/g, "\n")];
    if (shown === text) return;
    view.dispatch({
      changes: difference(shown, text),
      annotations: [fromCell.of(true), isolateHistory.of("full")],
    });
  }

  goTo(line: number): void {
    const { doc } = this.#view.state;
    const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    this.#view.focus();
    this.#view.dispatch({
      selection: { anchor: from + text.length - text.trimStart().length, head: to },
      effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 96 }),
    });
  }

  destroy(): void {
    this.#view.destroy();
  }

  /** Unlike CodeMirror's own scrolling, this never moves the page. */
  #scrollTo(position: number): void {
    const scroller = this.#view.scrollDOM;
    scroller.scrollTop =
      position && this.#view.lineBlockAt(position).top - scroller.clientHeight / 2;
  }

  #newState(file: File, original: string): EditorState {
    return EditorState.create({
      doc: file.text,
      extensions: [
        file.name.endsWith(".py") ? python : [],
        highlighted(file.highlight, original),
        editing,
        theme,
        EditorView.updateListener.of((update) => {
          if (update.docChanged && !update.transactions.some((t) => t.annotation(fromCell))) {
            this.onEdit(file.name, update.state.doc.toJSON().join(this.#lineBreak));
          }
        }),
      ],
    });
  }
}

const editing: Extension = [
  lineNumbers(),
  history(),
  highlightSpecialChars(),
  bracketMatching(),
  closeBrackets(),
  indentOnInput(),
  indentUnit.of("    "),
  keymap.of([
    // The cell runs the program on this key, so it must not also insert a line.
    { key: "Mod-Enter", run: () => true },
    // CodeMirror lets Tab move the focus straight after an Escape that no command has used.
    ...defaultKeymap.filter((binding) => binding.key !== "Escape"),
    { key: "Tab", run: indentMore, shift: indentLess },
    ...closeBracketsKeymap,
    ...historyKeymap,
  ]),
  EditorView.contentAttributes.of({
    "aria-label": "Python code",
    "aria-description": "Tab indents. To leave the editor, press Escape and then Tab.",
    tabindex: "0",
  }),
];

/** The lesson's line numbers are those of the original. From there the marks follow edits. */
function highlighted(lines: number[], original: string): Extension {
  if (!lines.length) return [];
  const mark = Decoration.line({ class: "cm-highlighted" });
  const originalLines = original.split("\n");
  const place = ({ doc }: EditorState) => {
    const intact = lines.filter((n) => n <= doc.lines && doc.line(n).text === originalLines[n - 1]);
    return Decoration.set(
      intact.map((n) => mark.range(doc.line(n).from)),
      true,
    );
  };
  return StateField.define<DecorationSet>({
    create: place,
    update: (marks, change) =>
      change.docChanged && change.newDoc.toString() === original
        ? place(change.state)
        : marks.map(change.changes),
    provide: (field) => EditorView.decorations.from(field),
  });
}
