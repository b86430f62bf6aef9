/** Makes a link to a program, and shows what was left out of it. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Program } from "../cell/program.ts";
import { RemovedKeys } from "../cell/RemovedKeys.tsx";
import { withoutSecret } from "../keys/secret-formats.ts";
import { suspectsIn, withoutSecrets } from "../keys/secrets.ts";
import { CopyButton } from "../ui/CopyButton.tsx";
import { Action, Notice } from "../ui/Notice.tsx";
import { KeyRemover } from "../work/real-keys.ts";
import { type Link, writeLink } from "./link.ts";

export function SharePanel({ program, onClose }: { program: Program; onClose(): void }) {
  const { title, files, removed, suspects } = useMemo(() => examine(program), [program]);
  const [kept, setKept] = useState<string[]>([]);
  const [made, setMade] = useState<{ link: Link; kept: string[] }>();
  const field = useRef<HTMLInputElement>(null);

  useLayoutEffect(() => {
    let isWanted = true;
    const secrets = suspects.filter((secret) => !kept.includes(secret));
    writeLink({ ...program, title, files: withoutSecrets(files, secrets) }).then((link) => {
      if (isWanted) setMade({ link, kept });
    });
    return () => {
      isWanted = false;
    };
  }, [program, kept]);

  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
    field.current?.scrollTo(0, 0);
  }, [made === undefined]);

  if (!made) return null;
  const { link } = made;
  const close = <Action onClick={onClose}>Close</Action>;
  if ("error" in link) {
    return (
      <Notice tone="danger" alert actions={close}>
        {link.error}
      </Notice>
    );
  }
  // While a new link is being made, the last one may hold a secret that was just unticked.
  const url = made.kept === kept ? link.url : "";
  const toggle = (secret: string) =>
    setKept(kept.includes(secret) ? kept.filter((other) => other !== secret) : [...kept, secret]);
  const placesOf = (secret: string) =>
    files.filter((file) => withoutSecret(file, secret) !== file.text).map(({ name }) => name);

  return (
    <div class="cell-share">
      {suspects.length > 0 && (
        <fieldset class="cell-share-secrets">
          <legend class="cell-share-cleaned">
            <span role="alert">
              Anyone with the link can read it, so it leaves out what may be a secret. Tick any that
              is not one.
            </span>
          </legend>
          {suspects.map((secret) => (
            <label key={secret}>
              <input
                type="checkbox"
                checked={kept.includes(secret)}
                onChange={() => toggle(secret)}
              />
              <span>
                Keep <code>{secret}</code> in {placesOf(secret).join(", ")}
              </span>
            </label>
          ))}
        </fieldset>
      )}
      <input ref={field} readOnly value={url} aria-label="Link" data-testid="share-url" />
      <div class="cell-actions">
        <CopyButton label="Copy link" text={() => url} />
        {close}
      </div>
      <p>The code is in the link itself. It opens in the playground, on the practice model.</p>
      {link.leftOut.length > 0 && (
        <p class="cell-share-cleaned" role="alert">
          A link cannot carry data files, so it lacks <code>{link.leftOut.join(", ")}</code>. Send
          your data with it, or send a download instead.
        </p>
      )}
      <RemovedKeys removed={removed} from="link" />
    </div>
  );
}

/** Keys always go. The suspects are for the learner to judge. */
function examine(program: Program) {
  const remover = new KeyRemover();
  const title = remover.text({ name: "The title", text: program.title });
  const files = remover.files(program.files);
  return { title, files, removed: remover.removed, suspects: suspectsIn(files) };
}
