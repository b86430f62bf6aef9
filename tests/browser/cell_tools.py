"""What the tests of the cell, the trace and share links have in common."""

from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]

ASK = """
    from openai import OpenAI
    from py_agent import openai_settings

    settings = openai_settings()
    reply = OpenAI(**settings.client).chat.completions.create(
        model=settings.model, messages=[{"role": "user", "content": "Hello"}]
    )
    print("answered")
"""


def save_data(context):
    """Python then loads only on Run, which makes a test that never runs it much quicker."""
    context.add_init_script(
        "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
    )


def open_tab(cell, name):
    cell.locator.get_by_role("tab", name=name, exact=True).click()


def expect_code(cell, text):
    expect(cell.editor).to_contain_text(text)


def axe_violations(page, inside=".cell"):
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8") + ";0")
    check = "inside => axe.run(inside ?? document, {iframes: false, resultTypes: ['violations']})"
    found = page.evaluate(check, inside)["violations"]
    return [(rule["id"], node["html"][:200]) for rule in found for node in rule["nodes"]]
