// Text for the document. It only ever goes into textContent, so it stays text.

/**
 * @param {string} selector of an element that index.html has
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * Writes the parts that are not empty or false. Leaves unchanged text alone, so that it can be
 * selected, and is not read aloud again.
 * @param {Node} node
 * @param {(string | false)[]} parts
 */
export function write(node, ...parts) {
  const text = parts.filter(Boolean).join(" · ");
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {number} count */
export function figure(count) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}
