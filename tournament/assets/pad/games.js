// Each game's own part of the pad. One outbox holds the hands of any event, so a pad knows them all.
//
// A game's `result.js` is plain functions of a result, and its `keypad.js` draws the way to enter one.

import * as bigTwoKeypad from "./big_two/keypad.js";
import * as bigTwoResult from "./big_two/result.js";
import * as atomKeypad from "./jiaxing_atom/keypad.js";
import * as atomResult from "./jiaxing_atom/result.js";

const GAMES = {
  "big-two": { ...bigTwoResult, ...bigTwoKeypad },
  "jiaxing-atom": { ...atomResult, ...atomKeypad },
};

/** Of a table, a draft or an outbox item. What version 0.1.0 stored names no game. */
export const gameOf = ({ game }) => GAMES[game ?? "big-two"];
