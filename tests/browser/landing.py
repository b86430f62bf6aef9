"""Checks where a link to a match has landed."""

# The point is hit-tested, so a mark under the header or scrolled out of its editor does not count.
MARK_IN_VIEW = """word => [...(CSS.highlights.get("match") ?? [])].some((range) => {
  const { x, y, width, height } = range.getClientRects()[0] ?? {};
  const front = width && document.elementFromPoint(x + 2, y + height / 2);
  const isSeen = front && range.intersectsNode(front);
  return isSeen && range.toString().toLowerCase().includes(word) && front.closest("main");
})"""


def expect_marked_in_view(page, word):
    page.wait_for_function(MARK_IN_VIEW, arg=word)
