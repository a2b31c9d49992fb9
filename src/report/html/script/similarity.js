// Programs that are alike.

/** @import { Child } from "./dom.js" */

/** Whether the report has a view of similarity. */
export const hasSimilarity = () => false;

/** The view at `#/similarity/...`, or null if the rest of the address names none. @type {(parts: string[]) => ?Child[]} */
export const similarityView = () => null;

/** Notices of the pairs that stand out: the class's, or one contestant's. @type {(contestant?: string) => Child[]} */
export const similarityNotices = () => [];
