// The tests that need a browser are one program, so that it starts only once.

import "./moves.js";
import "./solution.js";
import "./games.js";
import "./saves.js";
import "./layout.js";
import "./serving.js";
import "./tables.js";
import "./bundlers.js";
