import { useState } from "preact/hooks";
import { SharePanel } from "../share/SharePanel.tsx";
import { CopyButton } from "../ui/CopyButton.tsx";
import { lazy } from "../ui/Lazy.tsx";
import { Tool } from "../ui/Tool.tsx";
import type { Controller } from "./controller.ts";
import type { Program } from "./program.ts";

const DownloadPanel = lazy(
  async () => (await import("./download/DownloadPanel.tsx")).DownloadPanel,
);

/** The title, and what can be done with the code other than run it. */
export function Header({ cell }: { cell: Controller }) {
  const { draft, collapsed, fullScreen } = cell;
  const [sharing, setSharing] = useState<{ program: Program; texts: string[] }>();
  const [downloading, setDownloading] = useState(false);
  const { title, entry, uploads = {} } = cell.program;
  const code = draft.files.flatMap((file) => [file.name, file.text]);
  const texts = [title, entry, Object.keys(uploads).join(), String(code.length), ...code];
  const share = () =>
    setSharing({ program: { ...cell.program, files: draft.files, active: cell.tab }, texts });
  // After an edit the link is of older code, and showing it would mislead.
  const shared = sharing?.texts.every((text, index) => text === texts[index]) && sharing.program;

  return (
    <>
      <div class="cell-header">
        <span class="cell-title">{title}</span>
        {draft.edited.length > 0 && <span class="cell-tag">edited</span>}
        <div class="cell-tools">
          <Tool icon="reset" label="Reset" onClick={() => cell.reset()} />
          <CopyButton
            compact
            label="Copy"
            text={() => draft.files.find((file) => file.name === cell.tab)?.text ?? ""}
          />
          <Tool icon="share" label="Share" onClick={share} />
          <Tool
            icon="download"
            label="Download"
            expanded={downloading}
            onClick={() => setDownloading(!downloading)}
          />
          <Tool
            icon={fullScreen ? "shrink" : "enlarge"}
            label={fullScreen ? "Leave full screen" : "Full screen"}
            onClick={() => cell.update({ fullScreen: !fullScreen, collapsed: false })}
          />
          <Tool
            icon={collapsed ? "expand" : "collapse"}
            label={collapsed ? "Expand" : "Collapse"}
            expanded={!collapsed}
            onClick={() => cell.update({ collapsed: !collapsed })}
          />
        </div>
      </div>
      {downloading && <DownloadPanel cell={cell} onClose={() => setDownloading(false)} />}
      {shared && <SharePanel key={shared} program={shared} onClose={() => setSharing(undefined)} />}
    </>
  );
}
