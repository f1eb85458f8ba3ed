// The form for pasting a board. A doubtful board replaces the game only if the player insists.

/** @import { Game } from "./game.js" */
import { element, setText } from "./dom.js";
import { read, warningFor } from "./reading.js";

export function clearFault() {
  setText("fault", "");
  element("insist").hidden = true;
}

/** @param {(game: Game) => void} onGame */
export function listenForPastes(onGame) {
  const box = /** @type {HTMLTextAreaElement} */ (element("text"));
  box.oninput = clearFault;
  element("paste").onsubmit = async (event) => {
    event.preventDefault();
    const game = read(box.value);
    const fault = typeof game === "string" ? game : await warningFor(game);
    if (typeof game !== "string") {
      if (!fault) return onGame(game);
      element("insist").hidden = false;
      element("insist").onclick = () => onGame(game);
    }
    setText("fault", `${fault} Your game is unchanged.`);
    element("paste").scrollIntoView({ block: "nearest" });
  };
}
