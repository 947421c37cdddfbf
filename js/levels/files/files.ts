import { invalid, show } from '../../error.js';
import { Budget } from '../limits.js';
import type { Request } from '../request.js';
import { Entry } from './entry.js';
import { isUrl, resolve, withSlashes } from './paths.js';
import { Place } from './place.js';
import { locate, readByDefault } from './read.js';
import { toText } from './text.js';

type Parse = (place: Place, text: string) => unknown;

const HTML = /^<(!doctype )?html/i;

/** The files of one load. Each is read once, and its format is told from its content, never from its name. */
export class Files {
  readonly #request: Request;
  readonly #parse: Parse;
  readonly #opened = new Map<string, Promise<Entry>>();

  constructor(request: Request, parse: Parse) {
    this.#request = request;
    this.#parse = parse;
  }

  /** The file that the caller named. */
  first(): Promise<Entry> {
    const { call, read } = this.#request;
    const path = withSlashes(this.#request.path);
    return this.#load(new Place({ call, budget: new Budget() }, read ? path : locate(path)), 'could not be read');
  }

  /** The file that a field refers to. */
  follow(holder: Entry, key: string): Promise<Entry> {
    const reference = holder.text(key);
    if (isUrl(reference)) throw holder.error(`${key} must be a path, got the URL ${show(reference)}`, 'unsupported');
    let path: string;
    try {
      path = resolve(holder.path, reference);
    } catch (error) {
      throw holder.failure(`${key} ${show(reference)} cannot be found from here`, error);
    }
    const opened = this.#opened.get(path);
    if (opened) return opened;
    holder.budget.spend(holder, 'files');
    const file = this.#load(new Place(holder, path), `is needed by ${holder.path} but could not be read`);
    // The load may fail for another reason before anything awaits this file.
    file.catch(() => {});
    this.#opened.set(path, file);
    return file;
  }

  async #load(place: Place, complaint: string): Promise<Entry> {
    const content = await this.#read(place).catch((error) => {
      throw place.failure(complaint, error);
    });
    place.budget.spend(place, 'bytes', content.length);
    const text = toText(place, content);
    if (text === '') throw place.error('is empty');
    if (HTML.test(text)) throw place.error(`${complaint}: it is a web page, as some servers send for a missing file`);
    return new Entry(place, this.#parse(place, text));
  }

  async #read(place: Place): Promise<string | Uint8Array> {
    const { call, read } = this.#request;
    const content: unknown = await (read ? read(place.path) : readByDefault(place));
    if (typeof content === 'string') return content;
    if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
    if (content instanceof ArrayBuffer) return new Uint8Array(content);
    throw invalid(call, `the result of read for ${place.path}`, 'a string or a Uint8Array', content);
  }
}
