/** Past any of these the result is still a quick, valid Problem, marked `truncated`. */
export const MAX_ERROR_BYTES = 2 ** 20;
export const MAX_READ_MS = 5000;
export const MAX_TEXT = 2000;
export const MAX_DEPTH = 16;
export const MAX_ITEMS = 200;
export const MAX_STEPS = 100_000;

/** Values visited in one failure or one batch row, which bounds the work on cyclic input. */
export const MAX_VALUES = 2000;

/** A 2xx may be a batch of `MAX_STEPS` rows, so it gets more room than an error. */
export const MAX_SUCCESS_BYTES = 2 ** 25;
