; The captures are explained in docs/grammars.md.

; Symbols
(package_header (identifier) @name) @namespace
(class_declaration "class" (type_identifier) @name (class_body)? @body .) @definition.class
(class_declaration "interface" (type_identifier) @name (class_body)? @body .) @definition.interface
(class_declaration "class" . (type_identifier) @name) @definition.class
(class_declaration "interface" . (type_identifier) @name) @definition.interface
(class_declaration (type_identifier) @name (enum_class_body) @body) @definition.enum
(object_declaration (type_identifier) @name) @definition.class
(object_declaration (class_body) @body) @of
(enum_entry (simple_identifier) @name) @definition.enum_member
((type_alias (type_identifier) @name . (_) @type) @definition.type (#set! alias))
((function_declaration (simple_identifier) @name . (function_value_parameters) @parameters) @definition.function (#set! overload))
(function_declaration (function_value_parameters) . [(user_type) (nullable_type)] @type) @of
(function_declaration (function_body) @body) @of
((function_declaration [(user_type) (nullable_type)] . (simple_identifier)) @of (#set! extension))
((function_declaration (modifiers (visibility_modifier) @_visibility)) @of (#eq? @_visibility "private") (#set! private) (#set! internal))
((secondary_constructor "constructor" @name (function_value_parameters) @parameters) @definition.constructor (#set! overload))
(property_declaration (variable_declaration (simple_identifier) @name)) @definition.variable
(property_declaration (variable_declaration [(user_type) (nullable_type)] @type)) @of
(property_declaration "=" . (_) @value) @of
(class_parameter (binding_pattern_kind) (simple_identifier) @name . (_) @type) @definition.variable
(delegation_specifier [(user_type) @extends (constructor_invocation (user_type) @extends) (explicit_delegation (user_type) @extends)])
(object_literal "object" @name (class_body) @body) @definition.class

; Scopes and locals. Defaults stand beside their parameters, so no count of arguments is ruled out.
[(lambda_literal) (anonymous_function) (for_statement) (catch_block) (control_structure_body) (anonymous_initializer) (getter) (setter)] @scope
(function_value_parameters (_) @parameter.rest)
(parameter (simple_identifier) @name . (_) @type) @local
(class_parameter (simple_identifier) @name . (_) @type) @local
[(lambda_parameters (variable_declaration . (simple_identifier) @name) @local) (for_statement (variable_declaration . (simple_identifier) @name) @local)
 (multi_variable_declaration (variable_declaration . (simple_identifier) @name) @local)]
(catch_block (simple_identifier) @name @local . (_) @type)
((type_parameter (type_identifier) @name) @local (#set! type))

; Imports
(import_header (identifier) @path .) @import
(import_header (identifier) @path (import_alias (_) @alias)) @import
((import_header (identifier) @path (wildcard_import)) @import (#set! wildcard))

; Expressions and written types
[(simple_identifier) (interpolated_identifier)] @identifier
(type_identifier) @identifier.type
(this_expression) @self
(super_expression) @super
(navigation_expression . (_) @receiver (navigation_suffix (simple_identifier) @name)) @member
(callable_reference (type_identifier) @receiver (simple_identifier) @name) @member.function
(user_type (type_identifier) @receiver . (type_identifier) @name) @member.type
((user_type . (type_identifier) @inner) @same (#not-match? @same "^\\w+\\."))
(call_expression . [(simple_identifier) (navigation_expression)] @callee) @call
(infix_expression . (_) @receiver . (simple_identifier) @name . (_) .) @call
(value_argument (simple_identifier) @label . "=")
[(nullable_type . (_) @inner) (parenthesized_expression (_) @inner) (postfix_expression . (_) @inner) (call_expression . (call_expression) @inner)] @same
(as_expression (_) @inner .) @instance
(string_literal) @literal

; The surface
[(line_comment) (multiline_comment)] @comment
(modifiers (annotation) @attribute)
(function_body) @sealed

; Words that are no sites
(string_literal) @text.string
(value_argument (simple_identifier) @text.key . "=")
(label) @label
