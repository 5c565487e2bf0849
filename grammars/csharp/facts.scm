; The captures are explained in docs/grammars.md.

; Symbols
(namespace_declaration name: (_) @name body: (_) @body) @namespace
(file_scoped_namespace_declaration name: (_) @name) @namespace
(class_declaration name: (_) @name) @definition.class
(record_declaration name: (_) @name) @definition.class
(struct_declaration name: (_) @name) @definition.struct
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(enum_member_declaration name: (_) @name) @definition.enum_member
(delegate_declaration name: (_) @name) @definition.type
((method_declaration returns: (_) @type name: (_) @name) @definition.function (#set! overload))
((constructor_declaration name: (_) @name) @definition.function (#set! overload))
(local_function_statement type: (_) @type name: (_) @name) @definition.function
((method_declaration (modifier) @_modifier) @of (#eq? @_modifier "private") (#set! private))
((method_declaration (modifier) @_modifier) @of (#eq? @_modifier "static") (#set! static))
((method_declaration parameters: (parameter_list . (parameter (modifier) @_modifier) @parameter.optional)) @of
  (#eq? @_modifier "this") (#set! extension))
(property_declaration type: (_) @type name: (_) @name) @definition.field
(property_declaration accessors: (_) @body) @of
(property_declaration !accessors value: (_) @body) @of
(field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name))) @definition.field
(event_field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name))) @definition.field
(record_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @definition.field))
(invocation_expression function: (member_access_expression name: (identifier) @verb) arguments: (argument_list (argument (lambda_expression) @definition.function) .)
  (#match? @verb "^Map(Get|Post|Put|Patch|Delete)$") (#set! bareRoute))
(base_list [(identifier) (generic_name) (qualified_name)] @extends)
(primary_constructor_base_type type: (_) @extends)

; Scopes and locals
[(block) (lambda_expression) (anonymous_method_expression) (for_statement) (foreach_statement) (catch_clause) (using_statement)] @scope
(parameter name: (_) @name) @local
(parameter type: (_) @type) @of
(parameter "=") @parameter.optional
(parameter_list name: (_) @name @local @parameter.rest)
(parameter_list type: (_) @parameter.none)
(implicit_parameter) @name @local
(variable_declarator name: (_) @name) @local
(variable_declarator "=" (_) @value) @of
((variable_declaration type: (_) @type (variable_declarator) @of) (#not-eq? @type "var"))
(foreach_statement left: (_) @pattern @local)
((foreach_statement type: (_) @type left: (identifier) @pattern @local) (#not-eq? @type "var"))
(catch_declaration type: (_) @type name: (_) @name) @local
(declaration_expression type: (_) @type name: (_) @name) @local
(declaration_pattern type: (_) @type name: (_) @name) @local
((type_parameter name: (_) @name) @local (#set! type))

; Imports
((using_directive !name [(identifier) (qualified_name)] @path) @import (#set! wildcard))
((using_directive "global") @of (#set! global))
(using_directive name: (_) @alias (qualified_name) @path) @import

; Expressions and written types
(identifier) @identifier
(_ type: (identifier) @identifier.type)
(method_declaration returns: (identifier) @identifier.type)
[(base_list (identifier) @identifier.type) (type_argument_list (identifier) @identifier.type)]
((attribute name: (identifier) @identifier.type) (#set! attribute))
"this" @self
"base" @super
(member_access_expression expression: _ @receiver name: [(identifier) @name (generic_name (identifier) @name)]) @member
(conditional_access_expression condition: _ @receiver (member_binding_expression name: [(identifier) @name (generic_name (identifier) @name)])) @member
(qualified_name qualifier: (_) @receiver name: [(identifier) @name (generic_name (identifier) @name)]) @member.type
(invocation_expression function: (_) @callee arguments: (_) @arguments) @call
(object_creation_expression type: (_) @callee) @call.type
(argument name: (_) @label)
(initializer_expression (assignment_expression left: (identifier) @label))
(generic_name (identifier) @inner) @same
(nullable_type type: (_) @inner) @same
(parenthesized_expression (_) @inner) @same
(await_expression (_) @inner) @same
(postfix_unary_expression (_) @inner "!") @same
(cast_expression type: (_) @inner) @instance
(array_type type: (_) @inner) @many
[(string_literal) (predefined_type)] @literal

; The surface
(comment) @comment
(attribute_list) @attribute
(method_declaration body: (_) @sealed)
(constructor_declaration body: (_) @sealed)
(accessor_declaration body: (_) @sealed)
(property_declaration value: (_) @sealed)
(global_statement) @sealed
[(class_declaration name: (_) @name) (record_declaration name: (_) @name) (struct_declaration name: (_) @name) (interface_declaration name: (_) @name)] @isolated.type
[(enum_declaration name: (_) @name) (delegate_declaration name: (_) @name)] @isolated
; What the language uses without naming it belongs to its type, as constructors, operators and indexers do.
((method_declaration name: (_) @name) @isolated.member
  (#not-match? @name "^(Add|Deconstruct|Dispose(Async)?|Get(Async)?Enumerator|MoveNext(Async)?|GetAwaiter|GetResult|Slice|Select(Many)?|Where|(Group)?Join|(Order|Then)By(Descending)?|GroupBy|Cast)$"))
((property_declaration name: (_) @name) @isolated.member (#not-match? @name "^(Current|IsCompleted|Length|Count)$"))
(field_declaration (variable_declaration (variable_declarator name: (_) @name))) @isolated.member
; Nobody names the class of an extension method.
((class_declaration (modifier) @entangling) (#eq? @entangling "static"))
; What bears on every file. See keys.ts.
(using_directive "global") @ambient
((global_attribute) @ambient (#match? @ambient "InternalsVisibleTo"))
((method_declaration name: (_) @_name parameters: (parameter_list . (parameter (modifier) @_modifier))) @ambient
  (#eq? @_modifier "this")
  (#match? @_name "^(Add|Deconstruct|Get(Async)?Enumerator|GetAwaiter|Select(Many)?|Where|(Group)?Join|(Order|Then)By(Descending)?|GroupBy|Cast)$"))

; Words that are no sites
[(string_literal) (verbatim_string_literal) (raw_string_literal) (string_content)] @text.string
(initializer_expression (assignment_expression left: (identifier) @text.key))
