/** The one entry of every page. Heavy parts are imported when they are needed. */

import { mountCells } from "./cell/mount.ts";
import { mountCheck } from "./check/mount.ts";
import { mountSettings } from "./keys/mount.ts";
import { mountOffline } from "./offline/mount.ts";
import { mountCopyMarkdown } from "./page/copy-markdown.ts";
import { mountMatch } from "./page/match.ts";
import { mountMenu } from "./page/menu.ts";
import { followLinks } from "./page/navigation.ts";
import { mountProgress } from "./page/progress.ts";
import { mountQuiz } from "./page/quiz.ts";
import { mountSearch } from "./page/search.ts";
import { mountTheme } from "./page/theme.ts";
import { mountTutor } from "./tutor/mount.ts";
import { ignoreDoubleClicks } from "./work/double-click.ts";
import { followFinishes } from "./work/finished.ts";
import { mountWork } from "./work/mount.ts";

// Cells go early, since they start Python loading.
const PARTS = [
  mountCells,
  mountSettings,
  mountTheme,
  mountProgress,
  mountQuiz,
  mountMenu,
  mountSearch,
  mountMatch,
  mountCopyMarkdown,
  mountTutor,
  mountWork,
  mountOffline,
  mountCheck,
];

/** A fault in one part must not stop the others. */
function mountAll(parts: (() => void)[]): void {
  for (const mount of parts) {
    try {
      mount();
    } catch (error) {
      reportError(error);
    }
  }
}

mountAll([followFinishes, ignoreDoubleClicks, ...PARTS]);
followLinks(() => mountAll(PARTS));
