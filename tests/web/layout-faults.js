// What is wrong with the layout of the screen as it stands, or of its topmost sheet. It reads geometry, never words.

/**
 * @param {string[]} names the names that people typed, which alone may be shortened: a bot's or a colour's may not
 * @returns {Promise<string[]>}
 */
export async function layoutFaults(names) {
  const SLACK = 1.5;
  const ROUNDING = 0.1;
  /** The share of a line's box, above and below, that letters leave empty. */
  const LEADING = 0.2;
  /** So many letters tell a name beside its colour. Whoever types one needs more. */
  const LETTERS = { toKnow: 3, toType: 6 };
  /** In a column this wide, a word that is wider still has to break. */
  const FULL_LINE = 170;
  /** A pawn does not fill the corners of its box, so a badge may have this share of it. */
  const PAWN_CORNER = 0.12;
  /** These lie over the screen on purpose, and go away again. */
  const OVERLAYS = ".hint-slot, .reactions, .screen > .room-prompt, .toast, .opening, .bubble";
  const BADGES = ".pawn-badge b, .plate, .plate-level, .plate-note, .partner, .callouts .grade";
  const CONTROLS = "a, button, input, select, textarea";

  // The page hears of a new size or a scroll only in the next frame.
  const settle = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  await settle();
  const page = document.documentElement;
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = new Set();
  const style = (node) => getComputedStyle(node);
  const box = (node) => node.getBoundingClientRect();
  const lineage = (node) => (node === root ? [node] : [node, ...lineage(node.parentElement)]);
  const isShown = (node) =>
    node.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    lineage(node).every((each) => style(each).clipPath === "none");
  const shown = (selector) => [...root.querySelectorAll(selector)].filter(isShown);
  const isSticky = (node) => style(node).position === "sticky";
  const layerOf = (node) => lineage(node).find((each) => each.matches(OVERLAYS) || isSticky(each));
  const scrolls = (node) => /auto|scroll/.test(style(node).overflowY);
  const isFilled = (node) => style(node).backgroundColor !== "rgba(0, 0, 0, 0)";
  const isName = (text) => names.includes(text.trim());

  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const area = ({ left, right, top, bottom }) => Math.max(0, right - left) * Math.max(0, bottom - top);
  const isRoomy = ({ left, right, top, bottom }) => right - left > SLACK && bottom - top > SLACK;
  const exceedsAcross = (a, b) => a.left < b.left - SLACK || a.right > b.right + SLACK;
  const exceedsDown = (a, b) => a.top < b.top - SLACK || a.bottom > b.bottom + SLACK;

  function label(node) {
    const classed = node.closest("[class]:not([class=''])") ?? node;
    const words = (node.value || node.placeholder || node.textContent).trim().slice(0, 30);
    return `"${words}" in .${[...classed.classList].join(".")}`;
  }
  const report = (kind, ...nodes) => faults.add(`${kind}: ${nodes.map(label).join(" and ")}`);

  function linesOf(text, start = 0, end = text.length) {
    const range = new Range();
    range.setStart(text, start);
    range.setEnd(text, end);
    return [...range.getClientRects()]
      .filter(({ width }) => width > 0)
      .map(({ left, right, top, bottom, height }) => {
        return { left, right, top: top + LEADING * height, bottom: bottom - LEADING * height };
      });
  }

  function widthOf(words, node) {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const { fontWeight, fontSize, fontFamily } = style(node);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    return pen.measureText(words).width;
  }

  const showsEnoughOf = (name, node, room, letters = LETTERS.toKnow) =>
    style(node).textOverflow === "ellipsis" &&
    isName(name) &&
    widthOf(`${name.trim().slice(0, letters)}…`, node) <= room;

  /** Report a line that is cut or leaves its box, and give the part of it that is drawn. */
  function checkLine(line, parent) {
    let [isScrolled, isPlaced] = [false, false];
    for (const node of lineage(parent)) {
      const { overflowX, display, position } = style(node);
      const frame = box(node);
      const exceeds =
        exceedsAcross(line, frame) || (!isScrolled && !scrolls(node) && exceedsDown(line, frame));
      if (overflowX !== "visible") {
        if (exceeds && !showsEnoughOf(node.textContent, node, frame.width)) report("cut", parent);
        line = common(line, frame);
        if (!isRoomy(line)) return line;
      } else if (exceeds && !isPlaced && display !== "inline" && (isFilled(node) || node.matches(CONTROLS))) {
        report("spills", parent);
      }
      isScrolled ||= scrolls(node);
      isPlaced ||= position === "absolute";
    }
    if (exceedsAcross(line, { left: 0, right: page.clientWidth })) report("off the screen", parent);
    return line;
  }

  function checkWords(text) {
    const column = lineage(text.parentElement).find((node) => style(node).display !== "inline").clientWidth;
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{M}\p{N}]+/gu)) {
      const pieces = linesOf(text, index, index + word.length);
      if (pieces.every(({ top }) => top === pieces[0].top)) continue;
      const width = pieces.reduce((sum, { left, right }) => sum + right - left, 0);
      if (column < FULL_LINE || width < FULL_LINE) report("broken word", text.parentElement);
    }
  }

  function checkCover({ line, parent }) {
    const y = (line.top + line.bottom) / 2;
    for (const x of [line.left + 2, (line.left + line.right) / 2, line.right - 2]) {
      const stack = document.elementsFromPoint(x, y);
      const depth = stack.findIndex((node) => node.contains(parent));
      const hides = (node) =>
        root.contains(node) && isFilled(node) && isShown(node) && !parent.contains(node);
      const cover = stack.slice(0, depth).find((node) => hides(node) && layerOf(node) === layerOf(parent));
      if (cover) report("covered", parent, cover);
    }
  }

  function checkText() {
    const drawn = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const text = walker.currentNode;
      const parent = text.parentElement;
      if (!text.data.trim() || parent.closest("svg, select, textarea") || !isShown(parent)) continue;
      checkWords(text);
      const lines = linesOf(text).map((line) => checkLine(line, parent));
      drawn.push(...lines.filter(isRoomy).map((line) => ({ line, text, parent, layer: layerOf(parent) })));
    }
    if (!drawn.length) faults.add("no text at all");
    drawn.forEach((one, index) => {
      checkCover(one);
      for (const other of drawn.slice(0, index))
        if (one.text !== other.text && one.layer === other.layer && isRoomy(common(one.line, other.line)))
          report("overlap", one.parent, other.parent);
    });
  }

  /** An ellipsis shows for an overflow that is too small to count as a cut. */
  function checkEllipses() {
    for (const node of shown(":not(input, select)").filter(
      (each) => style(each).textOverflow === "ellipsis",
    )) {
      const { paddingLeft, paddingRight, overflowX, display } = style(node);
      if (overflowX === "visible" || display === "inline" || isName(node.textContent)) continue;
      const range = new Range();
      range.selectNodeContents(node);
      const room = box(node).width - parseFloat(paddingLeft) - parseFloat(paddingRight);
      if (box(range).width > room + ROUNDING) report("cut", node);
    }
  }

  function checkFields() {
    for (const field of shown("input[type=text], select")) {
      const words = field.selectedOptions?.[0].text ?? (field.value || field.placeholder);
      const { paddingLeft, paddingRight } = style(field);
      const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
      const fits = widthOf(words, field) <= room + SLACK || showsEnoughOf(words, field, room, LETTERS.toType);
      if (!fits) report("cut in its field", field);
    }
    for (const field of shown("textarea"))
      if (field.scrollHeight > field.clientHeight + SLACK) report("cut in its field", field);
  }

  function checkControls() {
    for (const control of shown(CONTROLS).filter((node) => style(node).position !== "absolute")) {
      const card = lineage(control)
        .slice(1)
        .find((node) => parseFloat(style(node).borderLeftWidth) > 0);
      if (exceedsAcross(box(control), box(card ?? page))) report("spills", control);
    }
  }

  function checkSidewaysScrolling() {
    if (page.scrollWidth > page.clientWidth) faults.add("scrolls sideways: the page");
    for (const node of shown("*").filter(scrolls))
      if (node.scrollWidth > node.clientWidth + SLACK) report("scrolls sideways", node);
  }

  function checkBadges() {
    for (const pawn of shown(".pawn .sprite > *").map(box))
      for (const badge of shown(BADGES))
        if (area(common(pawn, box(badge))) > PAWN_CORNER * area(pawn)) report("covers a pawn", badge);
  }

  async function checkStickyCover() {
    const stickies = shown("*").filter((node) => isFilled(node) && lineage(node).some(isSticky));
    if (!stickies.length) return;
    const scrolled = [page, ...shown("*").filter(scrolls)].map((node) => [node, node.scrollTop]);
    for (const control of shown(CONTROLS).filter((node) => !layerOf(node))) {
      control.scrollIntoView({ block: "center" });
      const cover = () => stickies.find((node) => isRoomy(common(box(node), box(control))));
      if (cover()) await settle();
      if (cover()) report("cannot be scrolled clear", control, cover());
    }
    for (const [node, top] of scrolled) node.scrollTop = top;
    await settle();
  }

  checkText();
  checkEllipses();
  checkFields();
  checkControls();
  checkSidewaysScrolling();
  checkBadges();
  await checkStickyCover();
  return [...faults];
}
