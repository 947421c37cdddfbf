// Recasts Tiled's XML in the form of its JSON, so that one reader serves both. Attributes stay text.

import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { show } from '../../error.js';
import type { Place } from '../files/place.js';
import { countWords, occurrences, parseJson } from '../files/text.js';
import { pastLimit, within } from '../limits.js';

type Fields = Record<string, unknown>;

/** The JSON list that each repeated element goes into. */
const LISTS = new Map(
  Object.entries({
    tileset: 'tilesets',
    tile: 'tiles',
    object: 'objects',
    chunk: 'chunks',
    item: 'value',
    layer: 'layers',
    group: 'layers',
    objectgroup: 'layers',
    imagelayer: 'layers',
  }),
);

const elementsOf = (element: XmlElement): XmlElement[] =>
  element.children.filter((child): child is XmlElement => child instanceof XmlElement);

/** The content of a layer's data, or of a chunk: text, or an element for each cell. */
function cellsOf(element: XmlElement): unknown {
  const tiles = elementsOf(element).filter(({ name }) => name === 'tile');
  return tiles.length > 0 ? tiles.map(({ attributes }) => Number(attributes.gid ?? 0)) : element.text;
}

function convert(place: Place, element: XmlElement, depth: number): Fields {
  within(place, 'depth', depth);
  const { name } = element;
  const fields: Fields = { ...element.attributes };
  if (name === 'chunk') return { ...fields, data: cellsOf(element) };
  if (LISTS.get(name) === 'layers') fields.type = name === 'layer' ? 'tilelayer' : name;
  const inner = (child: XmlElement): Fields => convert(place, child, depth + 1);

  for (const child of elementsOf(element)) {
    const list = LISTS.get(child.name);
    if (list && (name === 'template' || name === 'tile')) {
      // These hold one of each, not a list.
      fields[child.name] = inner(child);
    } else if (list) {
      if (!Array.isArray(fields[list])) fields[list] = [];
      (fields[list] as Fields[]).push(inner(child));
    } else {
      Object.assign(fields, detail(child, inner));
    }
  }
  // A string of several lines is the element's text.
  if (name === 'property' || name === 'item') fields.value ??= elementsOf(element).length > 0 ? null : element.text;
  return fields;
}

/** The fields that an element which occurs once gives to its parent. */
function detail(element: XmlElement, inner: (child: XmlElement) => Fields): Fields {
  const { name, attributes } = element;
  switch (name) {
    case 'properties':
      return { properties: elementsOf(element).map(inner) };
    case 'data': {
      const { encoding, compression } = attributes;
      const chunks = elementsOf(element).filter((child) => child.name === 'chunk');
      return {
        encoding,
        compression,
        ...(chunks.length > 0 ? { chunks: chunks.map(inner) } : { data: cellsOf(element) }),
      };
    }
    case 'image':
      return { imagewidth: attributes.width, imageheight: attributes.height };
    case 'polygon':
    case 'polyline':
      // The points stay text until something uses them.
      return { [name]: { points: attributes.points ?? '' } };
    case 'ellipse':
    case 'capsule':
    case 'point':
      return { [name]: true };
    case 'text':
    case 'tileoffset':
      return { [name]: attributes };
    default:
      return {};
  }
}

/** Counts all that the parser would take memory for. */
function measure(place: Place, text: string): void {
  place.budget.spend(place, 'tags', occurrences(text, '<'));
  place.budget.spend(place, 'attributes', occurrences(text, '=') + occurrences(text, '&'));
  for (const [, points] of text.matchAll(/points\s*=\s*["']([^"'<]*)/g)) {
    place.budget.spend(place, 'writtenPoints', countWords(points));
  }
}

/** Any file of Tiled's, in either encoding. */
export function parseTiled(place: Place, text: string): unknown {
  if (text.startsWith('{')) return parseJson(place, text);
  if (!text.startsWith('<')) throw place.error(`is neither XML nor JSON: it starts with ${show(text)}`);
  measure(place, text);
  let root: XmlElement;
  try {
    root = parseXml(text).root as XmlElement;
  } catch (error) {
    // The parser recurses, and Firefox has a name of its own for running out of stack.
    const isTooDeep = error instanceof RangeError || (error as Error).name === 'InternalError';
    throw isTooDeep ? pastLimit(place, 'depth') : place.failure('is not valid XML', error);
  }
  return { ...convert(place, root, 0), type: root.name };
}
