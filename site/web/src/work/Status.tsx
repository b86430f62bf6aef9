/** What a dialog says about the last thing that was done in it. */

export interface Note {
  tone: "info" | "success" | "warning" | "danger";
  text: string;
  list?: string[];
  undo?(): void;
}

export function Status({ note }: { note: Note | undefined }) {
  return (
    <div role="status">
      {note && (
        <div class={`sheet-note ${note.tone}`}>
          <div>
            <p>{note.text}</p>
            {note.list?.length ? (
              <ul class="sheet-list">
                {note.list.map((line) => (
                  <li key={line}>{line}</li>
                ))}
              </ul>
            ) : null}
          </div>
          {note.undo && (
            <button type="button" class="button" onClick={note.undo}>
              Undo
            </button>
          )}
        </div>
      )}
    </div>
  );
}
