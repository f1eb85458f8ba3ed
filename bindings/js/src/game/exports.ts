/** The functions of taquin.h that the module for games has, without their prefix. scripts/build.js links only these. */
export const EXPORTS = [
  "status_message",
  "board_scramble",
  "board_walk",
  "board_push",
  "board_is_solvable",
  "board_is_solved",
  "guide_init_anytime",
  "guide_start",
  "guide_offer",
  "guide_play",
  "guide_run",
  "guide_moves",
] as const;
