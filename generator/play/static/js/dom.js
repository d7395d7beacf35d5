// Building elements. Strings always become text nodes, so users' text can never be markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** Each element's listeners, which `patch` can exchange. @type {WeakMap<Element, Record<string, (event: Event) => unknown>>} */
const handlers = new WeakMap();
/** The field whose keystroke is being handled. @type {Element | null} */
let typedIn = null;

/** @param {Event} event */
function dispatch(event) {
  const element = /** @type {Element} */ (event.currentTarget);
  const outer = typedIn;
  if (event.type === "input") typedIn = element;
  try {
    handlers.get(element)?.[event.type]?.(event);
  } finally {
    typedIn = outer;
  }
}

/** @param {Element} element @param {Record<string, (event: Event) => unknown>} listeners */
function listen(element, listeners) {
  handlers.set(element, listeners);
  for (const name of Object.keys(listeners)) element.addEventListener(name, dispatch);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event of that name.
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") listen(element, { ...handlers.get(element), [name]: value });
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  return children
    .flat()
    .flatMap((child) => (child === false || child == null ? [] : [child]))
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replace an element's children. The keyboard's focus passes to the new element of the same id.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  parent.replaceChildren(...nodes(children));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {Node} old @param {Node} fresh */
function isAlike(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) return old.nodeName === fresh.nodeName;
  const sameClass = old.getAttribute("class") === fresh.getAttribute("class");
  return old.nodeName === fresh.nodeName && old.id === fresh.id && (old.id !== "" || sameClass);
}

/** @param {Element} old @param {Element} fresh */
function update(old, fresh) {
  const hasNewValue = old.getAttribute("value") !== fresh.getAttribute("value");
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (name !== "style" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old instanceof HTMLElement && fresh instanceof HTMLElement && fresh.style.length)
    old.style.cssText = fresh.style.cssText;
  listen(old, handlers.get(fresh) ?? {});
  updateChildren(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement) old.value = chosen;
  if (!(old instanceof HTMLInputElement && fresh instanceof HTMLInputElement)) return;
  old.checked = fresh.checked;
  // What is being typed stays as it is typed, even if it means something shorter.
  const follows = old === document.activeElement ? hasNewValue && old !== typedIn : true;
  if (follows && fresh.hasAttribute("value") && old.value !== fresh.value) old.value = fresh.value;
}

/** @param {Element} parent @param {Node[]} children */
function updateChildren(parent, children) {
  const olds = [...parent.childNodes];
  for (const fresh of children) {
    const index = olds.findIndex((old) => isAlike(old, fresh));
    if (index < 0) {
      parent.insertBefore(fresh, olds[0] ?? null);
      continue;
    }
    for (const skipped of olds.splice(0, index)) skipped.remove();
    const old = /** @type {Node} */ (olds.shift());
    if (old instanceof Element && fresh instanceof Element) {
      if (old !== fresh) update(old, fresh);
    } else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  }
  for (const old of olds) old.remove();
}

/**
 * As `fill`, but elements that are there already are updated in place. So the focus, the caret and
 * a click that has begun all survive. Listeners must be given as attributes, and must reach their
 * element through `event.currentTarget`.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function patch(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  const fresh = nodes(children).map((each) => (each instanceof Node ? each : new Text(each)));
  updateChildren(parent, fresh);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {File} file */
export function download(file) {
  const link = html("a", { href: URL.createObjectURL(file), download: file.name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Whether a key press is meant for a field, and so is no shortcut. @param {Event} event */
export function isTyping(event) {
  return event.target instanceof Element && event.target.matches("input, textarea, select");
}
