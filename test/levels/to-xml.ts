/** Writes a file of Tiled's JSON format as its XML twin. */

type Fields = Record<string, unknown>;

const SHAPE_FLAGS = ['ellipse', 'capsule', 'point'];
const MOVED = ['data', 'encoding', 'compression', 'imagewidth', 'imageheight', ...SHAPE_FLAGS];

const each = (list: unknown, write: (item: Fields) => string) => ((list ?? []) as Fields[]).map(write).join('\n');

function tag(name: string, fields: Fields, content = ''): string {
  const attributes = Object.entries(fields)
    .filter(([, value]) => value !== undefined && typeof value !== 'object')
    .map(([key, value]) => ` ${key}="${String(value).replace(/[&<"]/g, (letter) => `&#${letter.charCodeAt(0)};`)}"`);
  return `<${name}${attributes.join('')}>${content}</${name}>`;
}

function property(name: string, fields: Fields): string {
  if (fields.type === 'list')
    return tag(
      name,
      fields,
      each(fields.value, (item) => property('item', item)),
    );
  if (fields.type !== 'class') return tag(name, fields);
  const members = Object.entries(fields.value as Fields).map(([name, value]) => {
    return { name, value, type: { number: 'float', boolean: 'bool', object: 'class' }[typeof value as string] };
  });
  return tag(name, fields, members.length > 0 ? properties(members) : '');
}

const properties = (list: unknown) =>
  tag(
    'properties',
    {},
    each(list, (item) => property('property', item)),
  );

function layer({ type, ...fields }: Fields): string {
  if (type !== 'tilelayer') return element(type as string, fields);
  const { encoding = 'csv', compression, data = '', chunks } = fields;
  const content = chunks ? each(chunks, ({ data, ...size }) => tag('chunk', size, `\n${data}\n`)) : `\n ${data}\n`;
  return element('layer', fields, tag('data', { encoding, compression }, content));
}

function element(name: string, fields: Fields, extra = ''): string {
  const one = (key: string, write: (value: Fields) => string) => (fields[key] ? write(fields[key] as Fields) : '');
  const outline = (key: string) => one(key, (list) => tag(key, { points: each(list, ({ x, y }) => `${x},${y}`) }));
  const content = [
    one('properties', properties),
    one('imagewidth', () => tag('image', { width: fields.imagewidth, height: fields.imageheight })),
    ...['tileoffset', 'tileset', 'object'].map((key) => one(key, (value) => element(key, value))),
    ...['tileset', 'tile', 'object'].map((key) => each(fields[`${key}s`], (item) => element(key, item))),
    ...SHAPE_FLAGS.map((key) => one(key, () => `<${key}/>`)),
    outline('polygon'),
    outline('polyline'),
    one('text', ({ text }) => tag('text', {}, text as string)),
    one('objectgroup', layer),
    each(fields.layers, layer),
    extra,
  ];
  return tag(
    name,
    Object.fromEntries(Object.entries(fields).filter(([key]) => !MOVED.includes(key))),
    content.join(''),
  );
}

export function toXml(file: object): string {
  const { type, ...fields } = file as Fields;
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element(type as string, fields)}`;
}
