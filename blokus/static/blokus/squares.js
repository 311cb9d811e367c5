// Squares are [x, y] from the bottom left. The server sends a set of them as a number in hex.
export const SIZE = 14;
const COLUMNS = "abcdefghijklmn";

export const facts = () => document.getElementById("board").dataset;
export const mask = (digits) => BigInt(`0x${digits || 0}`);
export const bit = (x, y) => 1n << BigInt(y * (SIZE + 1) + x);
export const nameOf = ([x, y]) => COLUMNS[x] + (y + 1);

// Null unless every word of the text is a square of the board.
export function squaresIn(text) {
  const words = text
    .normalize("NFKC")
    .toLowerCase()
    .split(/[\s,;]+/)
    .filter(Boolean);
  const squares = words.map((word) => [COLUMNS.indexOf(word[0]), Number(word.slice(1)) - 1]);
  const isSquare = ([x, y], index) => x >= 0 && y >= 0 && y < SIZE && /^.\d+$/.test(words[index]);
  return squares.length && squares.every(isSquare) ? squares : null;
}
