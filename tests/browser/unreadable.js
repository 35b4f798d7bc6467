// What a reader cannot read under `root`: text that is off the screen, cut, spilt from its panel,
// on top of other text, run into the next figure, or in type under `smallest` pixels.
(root, smallest) => {
  const faults = [];
  const lines = [];
  const scrolls = getComputedStyle(document.body).overflowY !== "hidden";
  const screen = { left: 0, top: -scrollY, right: document.documentElement.clientWidth, bottom: scrolls ? Infinity : innerHeight };
  const isInside = (inner, outer) =>
    inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const [text, parent] = [node.data.trim(), node.parentElement];
    const size = parseFloat(getComputedStyle(parent).fontSize);
    if (!text || !size || !parent.checkVisibility() || parent.closest(".unseen")) continue;
    if (size < smallest) faults.push(`${size}px: ${text}`);
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A line's box is taller than its ink.
      const ink = { left, right, top: top + (bottom - top) / 4, bottom: bottom - (bottom - top) / 4 };
      if (!isInside(ink, screen)) faults.push(`off the screen: ${text}`);
      for (let box = parent; box !== document.body; box = box.parentElement) {
        const holds = box.matches(".panel, .box, .slide, li") || getComputedStyle(box).overflow !== "visible";
        if (holds && !isInside(ink, box.getBoundingClientRect())) faults.push(`cut: ${text}`);
      }
      const isFigure = parent.matches(".points");
      // The mark after a penalty is no text, so a figure is measured by what it draws.
      if (isFigure) ink.right += size * (parent.matches(".penalty") ? 0.8 : 0.35);
      lines.push({ ...ink, node, text });
    }
  }

  lines.sort((one, other) => one.top - other.top);
  lines.forEach((one, index) => {
    for (let next = index + 1; lines[next]?.top < one.bottom; next++) {
      const other = lines[next];
      const shared = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      if (one.node !== other.node && shared > 1) faults.push(`run together: ${one.text} and ${other.text}`);
    }
  });
  return faults;
}
