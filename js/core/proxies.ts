// Lets handles work through a Proxy, as a reactive store makes of whatever it is given.
//
// A Proxy has none of its target's private fields. So a handle carries a reference to itself, and a member that is
// called on a Proxy follows that reference first.

/** The key of that reference. Bodies and joints, which are made by the thousand, have it as a plain field. */
export const SELF = Symbol('self');

type Class = { prototype: object };
type Member = (this: unknown, a?: unknown, b?: unknown, c?: unknown, d?: unknown) => unknown;

/** The reference. It is iterable because Valtio, which rewrites every field with a Proxy, leaves iterables alone. */
export class Reference {
  readonly #handle: object;

  constructor(handle: object) {
    this.#handle = handle;
  }

  get handle(): object {
    return this.#handle;
  }

  *[Symbol.iterator](): Iterator<never> {}
}

/** Gives a handle its reference, hidden from spreading and comparing. It is slower than a plain field. */
export function markHandle(handle: object): void {
  Object.defineProperty(handle, SELF, { value: new Reference(handle) });
}

/** The handle behind any number of proxies. Any other value is returned as it is. */
export function unwrap<T>(value: T): T {
  // Not a plain read, whose result a store would wrap.
  return (value && Object.getOwnPropertyDescriptor(value, SELF)?.value.handle) ?? value;
}

/** Sets what `markRaw` sets. Vue then makes no Proxy, so what comes out of its stores is `===` what went in. */
export function hideFromVue({ prototype }: Class): void {
  Object.defineProperty(prototype, '__v_skip', { value: true, writable: true });
}

/**
 * Makes the methods and accessors of a class work on a Proxy of an instance. None may take more than four arguments.
 * `isBare` tests for a private field of the class. The getters in `hot` make that test themselves, which saves a call.
 */
export function allowProxies(Handle: Class, isBare: (value: object) => boolean, hot: readonly string[] = []): void {
  const forward = (member: Member | undefined): Member | undefined =>
    member &&
    function (a, b, c, d) {
      return member.call(isBare(this as object) ? this : unwrap(this), a, b, c, d);
    };
  for (const [name, { get, set, value }] of Object.entries(Object.getOwnPropertyDescriptors(Handle.prototype))) {
    if (name === 'constructor') continue;
    const members = value
      ? { value: forward(value) }
      : { get: hot.includes(name) ? get : forward(get), set: forward(set) };
    Object.defineProperty(Handle.prototype, name, members);
  }
  hideFromVue(Handle);
}
