/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Leaves the same text alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function setEnabled(id, isEnabled) {
  element(id).ariaDisabled = String(!isEnabled);
}

/**
 * For a button whose second press would undo or bury the first: a double click counts once.
 * @param {HTMLElement} button
 * @param {() => void} act
 */
export function onPress(button, act) {
  button.onclick = ({ detail }) => void (detail !== 2 && act());
}

/**
 * The letter or the name of a key, unless it is typed into a text box or is part of a shortcut.
 * @param {KeyboardEvent} event
 */
export function gameKey({ target, key, altKey, ctrlKey, metaKey }) {
  return target instanceof HTMLTextAreaElement || altKey || ctrlKey || metaKey ? undefined : key.toLowerCase();
}
