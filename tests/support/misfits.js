// What does not fit on the page, as a list of sentences. It is given to Playwright's `evaluate`.
() => {
  const faults = new Set();
  const LEAST_PANE = 160;
  const about = (element) => `<${element.localName} ${element.id || element.className}>`;
  const fault = (what, element, text = "") => faults.add(`${what} ${about(element)} ${text.slice(0, 40)}`);
  const styles = new Map();
  const style = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const upFrom = (element) => (element === document.body ? [] : [element, ...upFrom(element.parentElement)]);
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !upFrom(element).some((each) => style(each).clipPath === "inset(50%)" || style(each).clip !== "auto");
  const width = document.documentElement.clientWidth;
  // Django's admin scrolls its own tables sideways.
  const isAdmin = location.pathname.startsWith("/admin/");

  // The page clips what sticks out, and a phone zooms out instead.
  if (document.body.scrollWidth > width || innerWidth > width + 20 * !navigator.maxTouchPoints) faults.add("wider than the screen");
  if (document.querySelector(".stage") && document.documentElement.scrollHeight > innerHeight + 1)
    faults.add("the board can be scrolled away");

  for (const element of document.querySelectorAll("body *:not(svg, svg *, textarea, select, input)")) {
    if (isAdmin || !/auto|scroll/.test(style(element).overflowY) || !isShown(element)) continue;
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
    if (scrollHeight > clientHeight + 1 && clientHeight < LEAST_PANE) fault("a strip", element);
    if (scrollWidth > clientWidth + 1) fault("scrolls sideways", element);
  }

  // What floats over a page covers it by design, and a pane's content lies beyond its edge.
  const top = document.querySelector(":popover-open, dialog[open], .curtain:not([hidden])") ?? document.body;
  for (const control of top.querySelectorAll("button, .button, select, .tabs > *")) {
    const { x, y, width, height } = control.getBoundingClientRect();
    if (isAdmin || !isShown(control) || control.closest(".pane, [popover], .arriving")) continue;
    const found = document.elementFromPoint(x + width / 2, y + height / 2);
    if (found && !control.contains(found) && !found.closest(".sections, [popover], .invite")) fault("covered", control, about(found));
  }

  // The boxes that a word must stay inside: what clips it, and what is drawn round it.
  function* frames(element) {
    for (const each of upFrom(element)) {
      const { overflowX, position } = style(each);
      if (/auto|scroll/.test(overflowX)) return;
      if (overflowX !== "visible" || each.matches("button, .button, .tag, .bar, .state, .result, td, .panel"))
        yield each;
      if (position === "fixed" || each.matches(".count, .forecast, .peek")) return;
    }
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const parent = node.parentElement;
    if (!node.data.trim() || parent.closest("svg, script, option, textarea") || !isShown(parent)) continue;
    if (style(parent).fontSize === "0px") continue;
    const name = parent.closest(".name");
    if (name?.scrollWidth > name?.clientWidth && name.clientWidth < 32) fault("no room for a name", name, node.data);
    for (const word of node.data.matchAll(/[\p{L}\p{N}_]+/gu)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const boxes = name ? [name.getBoundingClientRect()] : [...range.getClientRects()];
      if (boxes.length > 1 && !parent.closest("code, .address")) fault("broken", parent, word[0]);
      for (const box of boxes) {
        // A line's box is taller than its letters.
        const slack = box.height * 0.25;
        for (const frame of frames(name?.parentElement ?? parent)) {
          const { left, right, top, bottom } = frame.getBoundingClientRect();
          const isInside =
            box.left > left - 1 && box.right < right + 1 && box.top > top - slack && box.bottom < bottom + slack;
          if (!isInside) fault("cut off by", frame, word[0]);
        }
        if (!isAdmin && (box.left < -1 || box.right > width + 1)) fault("off the screen", parent, word[0]);
      }
    }
  }
  return [...faults];
}
