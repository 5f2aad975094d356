/** @import { ICruiseResult } from "dependency-cruiser" */

/** @typedef {Map<string, Map<string, string>>} Neighbours Who imports whom, each with one import that shows it. */

/**
 * Finds the folders that import each other, even through files that form no circle themselves. Each import counts
 * where its two paths part: between two things that stand side by side in one folder, be they files or folders.
 * @param {ICruiseResult["modules"]} modules
 * @returns {string[][]} The imports that make up each circle.
 */
export function folderCircles(modules) {
  /** @type {Neighbours} */
  const neighbours = new Map();
  for (const { source, dependencies } of modules) {
    for (const { resolved } of dependencies) {
      const [from, to] = [source.split("/"), resolved.split("/")];
      const depth = from.findIndex((part, index) => part !== to[index]) + 1;
      const [importer, imported] = [from.slice(0, depth).join("/"), to.slice(0, depth).join("/")];
      if (importer === imported) continue;
      neighbours.set(
        importer,
        (neighbours.get(importer) ?? new Map()).set(imported, `${source} → ${resolved}`),
      );
    }
  }
  const circles = [...neighbours.keys()].map((start) => shortestCircle(neighbours, start));
  const distinct = new Map(circles.map((circle) => [circle.toSorted().join(), circle]));
  return [...distinct.values()].filter((circle) => circle.length > 0);
}

/**
 * @param {Neighbours} neighbours
 * @param {string} start
 * @returns {string[]} Empty if no imports lead back to the start.
 */
function shortestCircle(neighbours, start) {
  /** @type {Map<string, string[]>} */
  const ways = new Map([[start, []]]);
  // Iterating a Map also visits what is added on the way, which makes this a search by breadth.
  for (const [place, way] of ways) {
    for (const [next, example] of neighbours.get(place) ?? []) {
      if (next === start) return [...way, example];
      if (!ways.has(next)) ways.set(next, [...way, example]);
    }
  }
  return [];
}
