// Without its package, `inject(Cart)` or `useCart()` has no type, and every call on it would be lost. Where one of these
// packages is not installed, the compiler gets the few signatures through which the project's own types pass.

const ANGULAR = `
type Class<T> = Function & { prototype: T };
export interface Signal<T> { (): T }
export interface WritableSignal<T> extends Signal<T> {
  set(value: T): void;
  update(change: (value: T) => T): void;
  asReadonly(): Signal<T>;
}
type Maker<Made extends "input" | "model"> = <T>(value?: T, options?: any) => Made extends "input" ? Signal<T> : WritableSignal<T>;
type Query = { <T>(type: Class<T>): Signal<T>; <T = any>(name: any, options?: any): Signal<T> };
export declare const inject: { <T>(type: Class<T>, options?: any): T; <T = any>(token: any, options?: any): T };
export declare const signal: <T>(value: T, options?: any) => WritableSignal<T>;
export declare const computed: <T>(compute: () => T, options?: any) => Signal<T>;
export declare const input: Maker<"input"> & { required<T>(options?: any): Signal<T>; required<T, Given>(options: any): Signal<T> };
export declare const model: Maker<"model"> & { required<T>(options?: any): WritableSignal<T> };
export declare const viewChild: Query & { required: Query };
export declare const contentChild: Query & { required: Query };`;

const PINIA = `
type Values<Getters> = { readonly [Name in keyof Getters]: Getters[Name] extends (...given: any) => infer T ? T : any };
type Options<State, Getters, Actions> = {
  state?: () => State;
  getters?: Getters & ThisType<State & Values<Getters>> & Record<string, (state: State) => any>;
  actions?: Actions & ThisType<State & Values<Getters> & Actions>;
  [other: string]: unknown;
};
export declare function defineStore<Store>(id: string, setUp: () => Store, options?: any): (pinia?: any) => Store;
export declare function defineStore<State = {}, Getters = {}, Actions = {}>(
  ...given: [id: string, options: Options<State, Getters, Actions>] | [options: Options<State, Getters, Actions>]
): (pinia?: any) => State & Values<Getters> & Actions;
export declare function storeToRefs<Store>(store: Store): { [Name in keyof Store]: { value: Store[Name] } };`;

export interface StandIn {
  readonly fileName: string;
  readonly text: string;
}

/** By the package's name. */
export const STAND_INS: ReadonlyMap<string, StandIn> = new Map([
  ["@angular/core", { fileName: "/truegraph-stand-ins/angular.d.ts", text: ANGULAR }],
  ["pinia", { fileName: "/truegraph-stand-ins/pinia.d.ts", text: PINIA }],
]);
