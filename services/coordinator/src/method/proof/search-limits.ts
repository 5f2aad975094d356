/** The most episodes that the search for one minimal instruction may play. */
export const MAX_SEARCH_EPISODES = 60;

/** How many reductions, from the smallest up, are put to the quality panel. */
export const MAX_PANEL_TRIES = 3;
