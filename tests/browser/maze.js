// Draws a maze whose ends the solver cannot choose.

const MARGIN = 60;

/** @returns {{picture: Buffer, openings: number[][]}} A BMP file, and the middles of the gaps in its border. */
export function mazeWithThreeOpenings({ cells = 8, pitch = 40, wall = 6 } = {}) {
  const side = cells * pitch + 2 * MARGIN;
  const pixels = Buffer.alloc(3 * side * side, 255);
  const square = ([x, y], reach, shade) => {
    for (let row = y - reach; row < y + reach; row++) pixels.fill(shade, 3 * (row * side + x - reach), 3 * (row * side + x + reach));
  };
  const place = (column, row) => [column, row].map((cell) => MARGIN + (cell + 0.5) * pitch);
  const clear = (middle) => square(middle, (pitch - wall) / 2, 255);

  square([side / 2, side / 2], (cells * pitch + wall) / 2, 0);
  for (let row = 0; row < cells; row++) {
    for (let column = 0; column < cells; column++) {
      clear(place(column, row));
      const opensUp = column === 0 || (row > 0 && (7 * column + 3 * row * row) % 5 < 2);
      if (row + column > 0) clear(opensUp ? place(column, row - 0.5) : place(column - 0.5, row));
    }
  }
  const openings = [place(0, -0.5), place(cells - 1, -0.5), place(cells - 1, cells - 0.5)];
  openings.forEach(clear);
  return { picture: bmp(side, pixels), openings };
}

/** `side` is a multiple of 4, so that rows need no padding. */
function bmp(side, pixels) {
  const head = Buffer.alloc(54);
  head.write("BM");
  // The file's size, where the pixels begin, the header's size, width, height (top row first), and planes with bits.
  const fields = { 2: head.length + pixels.length, 10: head.length, 14: 40, 18: side, 22: -side, 26: 1 + (24 << 16) };
  for (const [at, value] of Object.entries(fields)) head.writeInt32LE(value, Number(at));
  return Buffer.concat([head, pixels]);
}
