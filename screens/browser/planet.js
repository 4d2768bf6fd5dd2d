// A made-up planet as a PMTiles file with leaf directories, and a server of it on loopback.

import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";

/** The planet has streets around this spot in Barcelona, and nowhere else. */
export const TOWN = { lat: 41.3874, lon: 2.1686 };
/** A point of interest, 600 m east of there. */
export const CLINIC = { name: "Clínica del Mar", lat: 41.3874, lon: 2.1758 };
/** The label of a hospital, to the north. Its grounds are a square around that, and lie within one tile. */
export const HOSPITAL = { name: "Hospital del Nord", lat: 41.3974, lon: 2.1698 };
const GROUNDS_METRES = 300;

export const northOf = ({ lat, lon }, metres) => ({ lat: lat + metres / 111_195, lon });

const EXTENT = 4096;
const DEEPEST = 15;
const TILES_A_LEAF = 8;
const [POINT, LINE, AREA] = [1, 2, 3];

function varints(...values) {
  const bytes = [];
  for (let value of values) {
    for (; value >= 128; value = Math.floor(value / 128)) bytes.push((value % 128) + 128);
    bytes.push(value);
  }
  return Buffer.from(bytes);
}

const field = (number, bytes) => Buffer.concat([varints(number * 8 + 2, bytes.length), bytes]);
const zigzag = (step) => (step < 0 ? -2 * step - 1 : 2 * step);

/** A layer of a vector tile with one shape, which starts at `[x, y]` and goes on by each `[dx, dy]`. */
function layer(name, form, tags, start, ...steps) {
  const commands = [9, ...start.map(zigzag)];
  if (form !== POINT) commands.push(8 * steps.length + 2, ...steps.flat().map(zigzag));
  if (form === AREA) commands.push(15);
  const pairs = Object.entries(tags);
  const indices = varints(...pairs.flatMap((_, at) => [at, at]));
  const feature = Buffer.concat([field(2, indices), varints(24, form), field(4, varints(...commands))]);
  const words = pairs.flatMap(([key, value]) => [field(3, Buffer.from(key)), field(4, field(1, Buffer.from(value)))]);
  return field(3, Buffer.concat([field(1, Buffer.from(name)), field(2, feature), ...words]));
}

/** The column and the row of a position among the tiles of a level, with their fractions. */
function tileOf({ lat, lon }, zoom) {
  const down = 0.5 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / (2 * Math.PI);
  return [0.5 + lon / 360, down].map((share) => share * 2 ** zoom);
}

/** Where a position lies within a tile, if it does. */
function within(position, zoom, x, y) {
  const [across, down] = tileOf(position, zoom);
  if (Math.floor(across) !== x || Math.floor(down) !== y) return null;
  return [across - x, down - y].map((share) => Math.round(share * EXTENT));
}

function grounds(middle, zoom) {
  const tileMetres = (40_075_000 * Math.cos((HOSPITAL.lat * Math.PI) / 180)) / 2 ** zoom;
  const side = Math.round((EXTENT * GROUNDS_METRES) / tileMetres);
  const corner = middle.map((axis) => axis - Math.round(side / 2));
  return layer("landuse", AREA, { kind: "hospital" }, corner, [side, 0], [0, side], [-side, 0]);
}

function tile(zoom, x, y) {
  const layers = [];
  for (let at = 256; at < EXTENT; at += 512) {
    layers.push(layer("roads", LINE, { kind: "minor_road", name: "Carrer Llarg" }, [0, at], [EXTENT, 0]));
    layers.push(layer("roads", LINE, { kind: "minor_road" }, [at, 0], [0, EXTENT]));
  }
  const [clinic, hospital] = [CLINIC, HOSPITAL].map((position) => within(position, zoom, x, y));
  if (clinic) layers.push(layer("pois", POINT, { kind: "clinic", name: CLINIC.name }, clinic));
  if (hospital) {
    layers.push(grounds(hospital, zoom), layer("pois", POINT, { kind: "hospital", name: HOSPITAL.name }, hospital));
  }
  return gzipSync(Buffer.concat(layers));
}

function hilbert(zoom, x, y) {
  let number = (4 ** zoom - 1) / 3;
  for (let half = 2 ** (zoom - 1); half >= 1; half /= 2) {
    const [right, down] = [x, y].map((index) => Number(index >= half));
    number += half * half * ((3 * right) ^ down);
    [x, y] = [x % half, y % half];
    if (!down) [x, y] = right ? [half - 1 - y, half - 1 - x] : [y, x];
  }
  return number;
}

/** Gives each piece the offset at which it lies when all are put in a row. */
function inARow(pieces) {
  let end = 0;
  return pieces.map((piece) => {
    end += piece.bytes.length;
    return { ...piece, offset: end - piece.bytes.length };
  });
}

function directory(entries, run) {
  const numbers = entries.map(({ number }, at) => number - (entries[at - 1]?.number ?? 0));
  const lengths = entries.map(({ bytes }) => bytes.length);
  const offsets = entries.map(({ offset }) => offset + 1);
  return gzipSync(varints(entries.length, ...numbers, ...entries.map(() => run), ...lengths, ...offsets));
}

function planet(makeTile) {
  const loose = [];
  for (let zoom = 8; zoom <= DEEPEST; zoom++) {
    const [column, row] = tileOf(TOWN, zoom).map(Math.floor);
    for (let x = column - 2; x <= column + 2; x++) {
      for (let y = row - 2; y <= row + 2; y++) loose.push({ number: hilbert(zoom, x, y), bytes: makeTile(zoom, x, y) });
    }
  }
  const tiles = inARow(loose.sort((a, b) => a.number - b.number));
  const firsts = tiles.map((_, at) => at).filter((at) => at % TILES_A_LEAF === 0);
  const leaves = inARow(
    firsts.map((at) => ({ number: tiles[at].number, bytes: directory(tiles.slice(at, at + TILES_A_LEAF), 1) })),
  );
  const description = { attribution: "© Test mappers", vector_layers: [{ id: "earth" }, { id: "roads" }] };
  const joined = (pieces) => Buffer.concat(pieces.map(({ bytes }) => bytes));
  const sections = [directory(leaves, 0), gzipSync(JSON.stringify(description)), joined(leaves), joined(tiles)];

  const header = Buffer.alloc(127);
  header.write("PMTiles\x03");
  for (const [index, { offset, bytes }] of inARow(sections.map((bytes) => ({ bytes }))).entries()) {
    header.writeBigUInt64LE(BigInt(header.length + offset), 8 + 16 * index);
    header.writeBigUInt64LE(BigInt(bytes.length), 16 + 16 * index);
  }
  header.set([1, 2, 2, 1, 8, DEEPEST], 96);
  for (const [index, degrees] of [-180, -85, 180, 85].entries()) header.writeInt32LE(degrees * 1e7, 102 + 4 * index);
  const bytes = Buffer.concat([header, ...sections]);
  return { bytes, firstTile: bytes.length - sections.at(-1).length };
}

/**
 * Starts the server. A test may set its `mode`: "ranges", "whole" (it ignores Range), "cut" (it hangs up when it is asked
 * for tiles) or "slow" (it holds the tiles back until `release` is called).
 */
export async function servePlanet() {
  let { bytes, firstTile } = planet(tile);
  const held = [];
  const server = createServer((request, response) => {
    const [first, last] = request.headers.range.match(/\d+/g).map(Number);
    const send = () => {
      response.writeHead(206, { "Content-Range": `bytes ${first}-${last}/${bytes.length}`, ETag: '"one"' });
      response.end(bytes.subarray(first, last + 1));
    };
    planetServer.asked.push(request.headers.range);
    if (planetServer.mode === "whole") response.end(bytes);
    else if (planetServer.mode === "ranges" || first < firstTile) send();
    else if (planetServer.mode === "slow") held.push(send);
    else request.socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const planetServer = {
    url: `http://127.0.0.1:${server.address().port}/planet.pmtiles`,
    mode: "ranges",
    asked: [],
    /** Makes every tile 1.5 MB of nothing, so that the region is larger than usual. */
    inflate() {
      ({ bytes, firstTile } = planet(() => Buffer.alloc(1_500_000)));
    },
    release() {
      this.mode = "ranges";
      for (const send of held.splice(0)) send();
    },
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
  return planetServer;
}
