const maxCells = 1_000_000;

/** The names of the cells in a range such as `A1:B6`, or `C2`. */
export function cellsInRange(range: string): string[] {
  const [, left, top, right = left, bottom = top] = /^([A-Z]+)(\d+)(?::([A-Z]+)(\d+))?$/.exec(range) ?? [];
  if (!left || !right) throw new Error(`"${range}" is not a range of cells`);
  const [width, height] = [columnNumber(right) - columnNumber(left) + 1, Number(bottom) - Number(top) + 1];
  if (width < 1 || height < 1 || width * height > maxCells)
    throw new Error(`"${range}" is empty or too large`);
  return Array.from(
    { length: width * height },
    (_, at) => columnName(columnNumber(left) + (at % width)) + (Number(top) + Math.floor(at / width)),
  );
}

function columnNumber(name: string): number {
  return [...name].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

function columnName(number: number): string {
  return number === 0
    ? ""
    : columnName(Math.floor((number - 1) / 26)) + String.fromCharCode(65 + ((number - 1) % 26));
}
