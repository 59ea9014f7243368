import names from './0.1.0/names.json';

/** The id of each run, by its name in record/story.ts. */
export const RUNS = names.runs;

/** A viewer's token, which opens nothing but the recorded database. */
export const TOKEN = names.token;
