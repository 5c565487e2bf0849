; The captures are explained in docs/grammars.md.

; Symbols
(package_clause (package_identifier) @name) @namespace
(function_declaration name: (_) @name) @definition.function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name) @definition.function
(method_elem name: (_) @name) @definition.function
(function_declaration result: [(_simple_type) @type (parameter_list . (parameter_declaration type: (_) @type))]) @of
(method_declaration result: [(_simple_type) @type (parameter_list . (parameter_declaration type: (_) @type))]) @of
(method_elem result: [(_simple_type) @type (parameter_list . (parameter_declaration type: (_) @type))]) @of
((type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @definition.struct (#set! keyword.type))
((type_spec name: (_) @name type: (interface_type "{" @body)) @definition.interface (#set! keyword.type))
((type_spec name: (_) @name type: (_) @type) @definition.type (#not-match? @type "^(struct|interface)\\b") (#set! keyword.type))
((type_alias name: (_) @name type: (_) @type) @definition.type (#set! alias) (#set! keyword.type))
((const_spec (identifier) @name) @definition.variable (#set! keyword.const))
((var_spec (identifier) @name) @definition.variable (#set! keyword.var))
(const_spec type: (_) @type) @of
(var_spec type: (_) @type) @of
(const_spec value: (expression_list . (_) @value .)) @of
(var_spec . name: (identifier) . value: (expression_list . (_) @value .)) @of
(field_declaration (field_identifier) @name type: (_) @type) @definition.variable
((short_var_declaration left: (expression_list . (identifier) @name .) right: (expression_list . (func_literal body: (_) @body) .))
  @definition.function (#set! sequential))
(call_expression function: (selector_expression field: (_) @verb) arguments: (argument_list (func_literal) @definition.function .)
  (#match? @verb "^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Get|Post|Put|Patch|Delete|Head|Options|Any|HandleFunc)$"))
(field_declaration !name type: (_) @extends)
(interface_type (type_elem . [(type_identifier) (qualified_type) (generic_type)] @extends .))

((statement_list (type_declaration (_) @of)) (#set! ordered))

; A type without a name keeps its members to itself. In a function, only those that are called are symbols.
(struct_type) @scope.type
(interface_type "interface" @name "{" @body (method_elem)) @definition.interface
((type_spec type: [(struct_type) (interface_type)] @of) (#set! none))
((field_declaration type: (_) @_type) @of (#not-match? @_type "^func\\b") (#set! plain))

; Scopes and locals
[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement) (expression_case)
 (type_case) (default_case) (communication_case) (func_literal) (function_type)] @scope
((parameter_declaration (identifier) @name type: (_) @type) @local (#set! parameter))
((variadic_parameter_declaration name: (identifier) @name type: (_) @type) @local (#set! parameter) (#set! variadic))
(variadic_parameter_declaration) @parameter.rest
(variadic_argument) @spread
((type_parameter_declaration (identifier) @name type: (_) @type) @local (#set! type))
((method_declaration receiver: (parameter_list (parameter_declaration type: [
  (generic_type (type_arguments (type_elem (type_identifier) @name @local)))
  (pointer_type (generic_type (type_arguments (type_elem (type_identifier) @name @local))))]))) (#set! type))
(short_var_declaration left: (expression_list (identifier) @name)) @local
(short_var_declaration left: (expression_list . (identifier) @name) right: (expression_list . (_) @value)) @local
; With several names, one may be an older variable that keeps its own type.
((short_var_declaration left: (expression_list . (_) . (_))) @of (#set! assumed))
(range_clause left: (expression_list (identifier) @name) ":=") @local
((range_clause left: (expression_list (_) . (identifier) @name) ":=" right: (_) @value) @local (#set! iterates))
(receive_statement left: (expression_list (identifier) @name) ":=") @local
(type_switch_statement alias: (expression_list (identifier) @name @local) value: (_) @from)

; Imports
(import_declaration) @importStatement
((import_spec !name path: (_) @path) @import (#set! bindsNothing))
(import_spec name: (package_identifier) @alias path: (_) @path) @import
((import_spec name: (blank_identifier) path: (_) @path) @import (#set! bindsNothing) (#set! unnamed))
((import_spec name: (dot) path: (_) @path) @import (#set! wildcard))

; Expressions and written types
[(identifier) (type_identifier) (package_identifier)] @identifier
(selector_expression operand: (_) @receiver field: (_) @name) @member
(qualified_type package: (_) @receiver name: (_) @name) @member
(call_expression function: (_) @callee arguments: (_) @arguments) @call
; `f[T](x)` and `table[i](x)` parse as conversions.
(type_conversion_expression type: (generic_type) @callee) @call
((type_conversion_expression type: (generic_type type: (_) @of)) (#set! indexed))
((call_expression function: (_) @of type_arguments: (_)) (#set! indexed))
(call_expression function: (index_expression operand: (_) @inner) @same)
((call_expression function: (index_expression operand: (_) @of)) (#set! indexed))
((call_expression function: (identifier) @_name arguments: (argument_list . (_) @inner)) @instance (#match? @_name "^(new|make)$"))
(composite_literal type: (_) @inner) @instance
(type_assertion_expression type: (_) @inner) @instance
(unary_expression operator: ["&" "*"] operand: (_) @inner) @same
(unary_expression operator: "<-" operand: (_) @inner) @element
(index_expression operand: (_) @inner) @element
(slice_expression operand: (_) @inner) @same
(parenthesized_expression (_) @inner) @same
(parenthesized_type (_) @inner) @same
(pointer_type (_) @inner) @same
(generic_type type: (_) @inner) @same
(type_constraint . (_) @inner .) @same
[(slice_type element: (_) @inner) (array_type element: (_) @inner) (implicit_length_array_type element: (_) @inner)
 (map_type value: (_) @inner) (channel_type value: (_) @inner)] @many

; A key in a literal is a field, unless the literal is of a map, a slice or an array.
((keyed_element key: (literal_element (identifier) @name)) @member (#set! key))
(composite_literal type: (_) @receiver body: (literal_value (keyed_element) @of))
((composite_literal type: [(map_type) (slice_type) (array_type) (implicit_length_array_type)] body: (literal_value (keyed_element) @of))
  (#set! indexKey))
(composite_literal type: [(slice_type element: (_) @receiver) (map_type value: (_) @receiver)]
  body: (literal_value [
    (literal_element (literal_value (keyed_element) @of))
    (keyed_element value: (literal_element (literal_value (keyed_element) @of)))]))

; The surface
(comment) @comment
((comment) @surface (#match? @surface "^//( \\+build|go:build)"))
(function_declaration body: (_) @sealed)
(method_declaration body: (_) @sealed)
(function_declaration name: (_) @name) @isolated
((method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name) @isolated.member
  (#set! inMethodSet))
(source_file (type_declaration (type_spec name: (_) @name type: (struct_type)) @isolated.type))
((field_declaration (field_identifier) @name) @isolated.member (#set! inMethodSet))
(source_file (const_declaration (const_spec (identifier) @name value: (_)) @isolated))
((source_file (const_declaration (const_spec (identifier) @name !value) @isolated)) (#set! follows))
(source_file (var_declaration (var_spec (identifier) @name) @isolated))
(source_file (var_declaration (var_spec_list (var_spec (identifier) @name) @isolated)))
(import_declaration) @isolated.imports
(source_file (const_declaration ["const" "(" ")"] @sealed))
(source_file (var_declaration ["var" @sealed (var_spec_list ["(" ")"] @sealed)]))
(source_file (type_declaration ["type" "(" ")"] @sealed))
(func_literal body: (_) @sealed)
[(statement_list (type_declaration) @unsealing) (method_elem) @unsealing]

; Words that are no sites
[(interpreted_string_literal) (raw_string_literal)] @text.string
(package_clause (_) @label)
(label_name) @label
(rune_literal) @label
