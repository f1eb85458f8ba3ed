// The form for pasting a board. A doubtful board replaces the game only if the player insists.

/** @import { Board } from "../dist/slim.js" */
import { element, setText } from "./dom.js";
import { read, warningFor } from "./reading.js";

export function clearFault() {
  setText("fault", "");
  element("insist").hidden = true;
}

/** @param {(board: Board) => void} onBoard */
export function listenForPastes(onBoard) {
  const box = /** @type {HTMLTextAreaElement} */ (element("text"));
  box.oninput = clearFault;
  element("paste").onsubmit = async (event) => {
    event.preventDefault();
    const board = read(box.value);
    const fault = typeof board === "string" ? board : await warningFor(board);
    if (typeof board !== "string") {
      if (!fault) return onBoard(board);
      element("insist").hidden = false;
      element("insist").onclick = () => onBoard(board);
    }
    setText("fault", `${fault} Your game is unchanged.`);
    element("paste").scrollIntoView({ block: "nearest" });
  };
}
