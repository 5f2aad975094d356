/** The paper's: this many findings start a taxonomy, and the rest join it a few at a time. */
export const FIRST_BATCH_SIZE = 10;
export const BATCH_SIZE = 5;

/** Keeps one clustering request within a model's context. */
export const CATEGORIES_PER_CLUSTERING = 150;
