; The captures are explained in docs/grammars.md.

; Symbols
(namespace_definition name: (_)? @name body: (_)? @body) @namespace
(class_declaration name: (_) @name) @definition.class
(anonymous_class "class" @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(trait_declaration name: (_) @name) @definition.trait
(enum_declaration name: (_) @name) @definition.enum
(enum_case name: (_) @name) @definition.enum_member
(function_definition name: (_) @name) @definition.function
(method_declaration name: (_) @name) @definition.function
(function_definition return_type: (_) @type) @of
(method_declaration return_type: (_) @type) @of
((method_declaration return_type: (_) @_type) @of (#match? @_type "static") (#set! assumed))
((method_declaration (visibility_modifier) @_visibility) @of (#eq? @_visibility "private") (#set! private))
((method_declaration (static_modifier)) @of (#set! static))
(const_declaration (const_element . (name) @name)) @definition.variable
(property_declaration (property_element name: (_) @name)) @definition.variable
(property_declaration type: (_) @type) @of
((property_declaration (static_modifier)) @of (#set! static))
((property_promotion_parameter name: (variable_name) @name) @definition.variable @local (#set! onSelf))
((assignment_expression left: (variable_name) @name right: [(anonymous_function body: (_) @body) (arrow_function body: (_) @body)])
  @definition.function (#set! assigned))
(scoped_call_expression scope: (_) @_facade name: (name) @verb arguments: (arguments (argument [(anonymous_function) (arrow_function)] @definition.function) .)
  (#match? @verb "^(get|post|put|patch|delete|options|any)$") (#match? @_facade "Route$") (#set! bareRoute))
(base_clause [(name) (qualified_name) (relative_name)] @extends @identifier.type)
(class_interface_clause [(name) (qualified_name) (relative_name)] @implements @identifier.type)
(use_declaration [(name) (qualified_name) (relative_name)] @extends @identifier.type)
((use_declaration [(name) (qualified_name) (relative_name)] @of) (#set! trait))
(use_list) @ignore

; Scopes and locals
[(anonymous_function) (arrow_function) (property_hook)] @scope
(anonymous_class (arguments) @outer)
(simple_parameter name: (_) @name) @local
(variadic_parameter name: (_) @name) @local @parameter.rest
(simple_parameter type: (_) @type) @of
(property_promotion_parameter type: (_) @type) @of
((variadic_parameter type: (_) @type) @of (#set! variadic))
[(simple_parameter default_value: (_)) (property_promotion_parameter default_value: (_))] @parameter.optional
(argument (variadic_unpacking)) @spread
(assignment_expression left: (variable_name) @name right: (_) @value) @local
(assignment_expression left: (list_literal) @pattern) @local
(reference_assignment_expression left: (variable_name) @name) @local
(augmented_assignment_expression left: (variable_name) @name) @local
(foreach_statement (_) . [(variable_name) (pair) (list_literal) (by_ref)] @pattern @local)
(catch_clause type: (type_list . (_) @type .)? name: (_) @name @local)
(global_declaration (variable_name) @name @local)
(static_variable_declaration name: (_) @name) @local
(anonymous_function_use_clause (by_ref (variable_name) @name @local))
; A test of its class may narrow a variable, as an assignment would.
((binary_expression left: (variable_name) @name operator: "instanceof") @local (#not-eq? @name "$this") (#set! narrows))

; Imports
(namespace_use_declaration) @importStatement
(namespace_use_declaration) @import
([(require_expression) (require_once_expression) (include_expression) (include_once_expression)] @import
  (#match? @import "^\\w+[\\s(]*(__DIR__\\s*\\.\\s*)?['\"][^'\"$]+['\"][\\s)]*$"))

; Expressions and written types
(variable_name) @identifier @label
((variable_name) @self (#eq? @self "$this"))
((relative_scope) @ownType (#match? @ownType "^(self|static)$"))
((relative_scope) @super (#eq? @super "parent"))
(named_type [(name) (qualified_name) (relative_name)] @identifier.type @inner) @same
(optional_type (_) @inner) @same
((union_type . (named_type) @inner . (primitive_type) @_null .) @same (#eq? @_null "null"))
[(union_type) (conditional_expression condition: (_) @from body: (_))] @either
((primitive_type) @literal (#not-match? @literal "^(mixed|object|callable|iterable)$"))
(function_call_expression function: [(name) (qualified_name) (relative_name)] @identifier)
(function_call_expression function: (_) @callee arguments: (_) @arguments) @call
((function_call_expression function: (_) @of arguments: (arguments (variadic_placeholder))) (#set! uncalled))
(object_creation_expression . [(name) (qualified_name) (relative_name)] @identifier.type @callee) @call.type
(attribute . [(name) (qualified_name) (relative_name)] @identifier.type @callee) @call.type
(member_call_expression object: (_) @receiver name: (name) @name arguments: (_) @arguments) @call
(nullsafe_member_call_expression object: (_) @receiver name: (name) @name arguments: (_) @arguments) @call
(scoped_call_expression scope: (_) @receiver name: (name) @name arguments: (_) @arguments) @call
([(member_call_expression arguments: (arguments (variadic_placeholder)))
  (scoped_call_expression arguments: (arguments (variadic_placeholder)))] @of (#set! uncalled))
(member_access_expression object: (_) @receiver name: (name) @name) @member
(nullsafe_member_access_expression object: (_) @receiver name: (name) @name) @member
(scoped_property_access_expression scope: (_) @receiver name: (variable_name) @name) @member
((class_constant_access_expression . (_) @receiver . (name) @name) @member (#not-eq? @name "class"))
((class_constant_access_expression . (_) @inner . (name) @_name) @same (#eq? @_name "class"))
(scoped_call_expression scope: [(name) (qualified_name) (relative_name)] @identifier.type)
(scoped_property_access_expression scope: [(name) (qualified_name) (relative_name)] @identifier.type)
(class_constant_access_expression . [(name) (qualified_name) (relative_name)] @identifier.type)
(binary_expression operator: "instanceof" right: [(name) (qualified_name) (relative_name)] @identifier.type)
([(name) (qualified_name)] @identifier (#match? @identifier "(^|\\\\)[A-Z][A-Z\\d_]+$"))
[(variable_name (name) @label) (qualified_name (name) @label) (namespace_name (name) @label) (argument name: (_) @label)]
(parenthesized_expression (_) @inner) @same
(clone_expression (_) @inner) @same
; `[$this, 'save']` and `[Store::class, 'save']` name a method, if they are meant as callables.
((array_creation_expression . (array_element_initializer . [(variable_name) (class_constant_access_expression)] @receiver .)
  . (array_element_initializer . (string . (string_content) @name .) .) .) @member.function (#set! guess) (#set! uncalled))

; Members that are looked up by a value
([(member_call_expression object: (_) @receiver name: (_) @key) (nullsafe_member_call_expression object: (_) @receiver name: (_) @key)
  (scoped_call_expression scope: (_) @receiver name: (_) @key)] @lookup (#not-match? @key "^[^$'\"(]+$") (#set! invoked))
([(member_access_expression object: (_) @receiver name: (_) @key) (nullsafe_member_access_expression object: (_) @receiver name: (_) @key)]
  @lookup (#not-match? @key "^[^$'\"(]+$"))
((array_creation_expression . (array_element_initializer . [(variable_name) (class_constant_access_expression) (member_access_expression)] @receiver .)
  . (array_element_initializer . [(variable_name) (binary_expression) (encapsed_string)] @key .) .) @lookup (#set! onlyIfCalled))
((function_call_expression function: (_) @_name arguments: (arguments . (argument (array_creation_expression) @of)))
  (#match? @_name "^\\\\?(call_user_func|forward_static_call)(_array)?$") (#set! invoked))

; The surface
(comment) @comment
((comment) @surface @tokens (#match? @surface "^/\\*\\*"))
(attribute_list) @attribute
((method_declaration return_type: (_) @_type body: (_) @sealed) (#not-match? @_type "array|iterable|mixed|object"))
((function_definition return_type: (_) @_type body: (_) @sealed) (#not-match? @_type "array|iterable|mixed|object"))
([(assignment_expression left: (_) @unsealing) (augmented_assignment_expression left: (_) @unsealing operator: "??=")
  (reference_assignment_expression left: (_) @unsealing)] (#match? @unsealing "->|::"))
(compound_statement [(function_definition) (class_declaration) (interface_declaration) (trait_declaration) (enum_declaration)] @unsealing)

; Words that are no sites
[(string_content) (nowdoc_string) (escape_sequence)] @text.string
[(heredoc_start) (heredoc_end) (named_label_statement) (goto_statement)] @label
(text) @text.markup
(argument name: (_) @text.key)
