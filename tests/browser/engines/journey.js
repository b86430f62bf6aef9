// What a learner does on a page, for browsers that can only be sent scripts.

async function until(find) {
  const deadline = Date.now() + 90_000;
  while (!find()) {
    if (Date.now() > deadline)
      throw new Error(`Never came: ${find}\n${(cell ?? one("main")).textContent}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  return find();
}

/** Only what a finger could reach is clicked. */
async function click(find) {
  const reachable = () => {
    const target = find();
    if (!target) return undefined;
    target.scrollIntoView({ block: "center", behavior: "instant" });
    const { x, y, width, height } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(x + width / 2, y + height / 2)) && target;
  };
  (await until(reachable)).click();
}

function press(scope, name) {
  const buttons = () => [...scope.querySelectorAll("button:not([aria-disabled=true]), summary")];
  return click(() => buttons().find((button) => button.textContent.trim() === name));
}

const one = (selector, scope = document) => scope.querySelector(selector);
const cell = one("[data-testid=cell]");
const output = () => one("[data-testid=output]", cell)?.textContent ?? "";

function editor() {
  cell.scrollIntoView();
  return until(() => one(".cm-content", cell));
}

async function finished() {
  await until(() => /done|error|stopped/.test(cell.dataset.state));
  const calls = cell.querySelectorAll("[data-testid=trace-call]").length;
  return { state: cell.dataset.state, output: output(), calls, text: cell.textContent };
}

async function run(code, stopAt) {
  if (code) {
    const content = await editor();
    content.focus();
    content.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true }));
    const paste = new Event("paste", { cancelable: true, bubbles: true });
    content.dispatchEvent(Object.assign(paste, { clipboardData: { getData: () => code } }));
  }
  await press(cell, "Run");
  if (stopAt) {
    await until(() => output().includes(stopAt));
    await press(cell, "Stop");
  }
  return finished();
}

/** Runs code that needs a download, and agrees to it if the browser gets as far as asking. */
async function runOnDevice(code) {
  localStorage.py_agent_provider = "device";
  const running = run(code);
  await until(() => one("[data-testid=question]", cell) || cell.dataset.state === "error");
  if (cell.dataset.state !== "error") await press(cell, "Download the model");
  return running;
}

async function answerQuiz() {
  for (const right of document.querySelectorAll("[data-correct] button")) await click(() => right);
}

async function check(exercise, verdict) {
  await press(exercise, "Check");
  await until(() => one(`[data-testid=check][data-verdict=${verdict}]`, exercise));
}

async function failThenPassExercise() {
  const [exercise, help] = [one(".cell[data-exercise]"), one("[data-help-for]")];
  await check(exercise, "failed");
  await press(help, "A solution");
  await press(help, "Replace my code with this");
  await check(exercise, "passed");
}

async function see() {
  return {
    title: one("h1").textContent,
    code: (await editor()).textContent,
    rightAnswers: document.querySelectorAll("[data-correct] [aria-pressed=true]").length,
    complete: one("[data-mark-done]").checked,
    scrollsSideways: document.documentElement.scrollWidth > document.documentElement.clientWidth,
    warnsOfStorage: cell.textContent.includes("blocks storage"),
  };
}

async function checkComputer() {
  await until(() => one("[data-verdict]") && !one("[data-verdict=checking]"));
  const rows = [...document.querySelectorAll("[data-verdict]")];
  return Object.fromEntries(rows.map((r) => [one("strong", r).textContent, r.dataset.verdict]));
}

globalThis.learner = { run, runOnDevice, answerQuiz, failThenPassExercise, see, checkComputer };
