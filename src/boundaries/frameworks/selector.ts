/**
 * Picks values from a call. Of alternatives between `|`, the first that is there counts.
 *
 * - `0`, `1`, `last`, `rest`: arguments by position; `rest` is all of them
 * - `after:WORD`: the arguments after that word; `named`: those by name, as a table; `a&b`: both
 * - `name`: an argument by name, or a field of a struct literal
 * - `$group`: a named group of the rule's pattern
 * - `@setting`: what the receiver was given by `sets`
 * - `=text`: that text; `unknown`: a value that is not known
 * - `this`: the framework's object that is called on; `receiver`: the project's class or instance that is it; `type`: the first type argument
 * - `decorated`: what the call decorates, or is applied to; `enclosing`: the function that makes the call
 * - `then:Name`: the arguments of a later call in the same chain; `later`: the next call's name, if it is a verb
 * - `1.method`, `1.$group`, `1.@setting`: a member or a setting of any of these; `1.*`: a table's keys
 * - `0.text`: it, if it is a known string; `0.result`: what it returns if it is a function, or else itself
 * - `0.string`: it, unless it is known to be no string; `0.built`: like `0.result`, for a function that adds to an empty string
 * - `0.verb`: the HTTP method that it names, if any; `0.#base`: the base URL of a client, if anything is known of it
 * - `0+=/x`: two strings end to end; `0.joined`: the items of a list, with slashes between them
 * - `0.each`: a table's values; `0.1`: an item of a list
 * - `0.:variable`: that variable, if what is picked is a module or names one
 */
export type Selector = string;
