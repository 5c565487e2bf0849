; The captures are explained in docs/grammars.md.

; Symbols
(package_declaration [(identifier) (scoped_identifier)] @name) @namespace
(class_declaration name: (_) @name) @definition.class
(record_declaration name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(annotation_type_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(enum_constant name: (_) @name) @definition.enum_member
((method_declaration type: (_) @type name: (_) @name) @definition.function (#set! overload))
(annotation_type_element_declaration name: (_) @name) @definition.function
((constructor_declaration name: (_) @name) @definition.function (#set! overload))
((compact_constructor_declaration name: (_) @name) @definition.function (#set! overload))
((method_declaration (modifiers "private")) @of (#set! private))
((method_declaration (modifiers "static")) @of (#set! static))
(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @definition.variable
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @definition.variable
(field_declaration declarator: (variable_declarator value: (_) @value)) @of
((record_declaration parameters: (formal_parameters (formal_parameter type: (_) @type name: (_) @name) @definition.variable))
  (#set! accessor))
; Methods and variables have their names apart.
((method_declaration) @of (#set! onlyCalled))
([(field_declaration) (constant_declaration)] @of (#set! uncallable))
(superclass (_) @extends)
(extends_interfaces (type_list (_) @extends))
(super_interfaces (type_list (_) @implements))
(object_creation_expression "new" @name type: (_) @extends arguments: (_) @outer (class_body) @body) @definition.class

; Scopes and locals
[(block) (lambda_expression) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)] @scope
(formal_parameter type: (_) @type name: (_) @name) @local
((spread_parameter . (_) @type (variable_declarator name: (_) @name)) @local @parameter.rest (#set! variadic))
(local_variable_declaration declarator: (variable_declarator name: (_) @name) @local)
((local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @name) @local) (#not-eq? @type "var"))
(variable_declarator value: (_) @value) @of
((enhanced_for_statement type: (_) @type name: (_) @name @local))
(resource type: (_) @type name: (_) @name) @local
(catch_formal_parameter (catch_type . (_) @type) name: (_) @name) @local
(instanceof_expression right: (_) @type name: (_) @name) @local
(type_pattern . (_) @type (identifier) @name) @local
(lambda_expression parameters: [(identifier) (inferred_parameters)] @pattern @local)
((type_parameter (type_identifier) @name) @local (#set! type))

; Imports
(import_declaration [(identifier) (scoped_identifier)] @path .) @import
((import_declaration [(identifier) (scoped_identifier)] @path (asterisk)) @import (#set! wildcard))

; Expressions and written types
(identifier) @identifier
(type_identifier) @identifier.type
(this) @self
(super) @super
(field_access object: (_) @receiver field: (identifier) @name) @member
(scoped_type_identifier . (_) @receiver (type_identifier) @name .) @member.type
(method_reference . (_) @receiver (identifier) @name .) @member.function
(method_invocation object: (_) @receiver name: (_) @name arguments: (_) @arguments) @call
(method_invocation !object name: (_) @callee arguments: (_) @arguments) @call
(object_creation_expression type: (_) @callee) @call.type
(element_value_pair key: (_) @label)
(generic_type . (_) @inner) @same
(parenthesized_expression (_) @inner) @same
(cast_expression type: (_) @inner) @instance
(array_type element: (_) @inner) @many
(array_access array: (_) @inner) @element
[(string_literal) (class_literal)] @literal

; The surface
[(line_comment) (block_comment)] @comment
(modifiers [(annotation) (marker_annotation)] @attribute)
(method_declaration body: (_) @sealed)
(constructor_declaration body: (_) @sealed)
(program (class_declaration name: (_) @name) @isolated.type)
(class_body (method_declaration name: (_) @name) @isolated.member)
(class_body (field_declaration declarator: (variable_declarator name: (_) @name)) @isolated.member)
(class_body [(class_declaration) (enum_declaration) (record_declaration)] @whole)

; Words that are no sites
(string_literal) @text.string
(element_value_pair key: (_) @text.key)
(character_literal) @label
(import_declaration "static" (scoped_identifier scope: (scoped_identifier name: (_) @text.import)))
