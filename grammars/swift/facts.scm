; The captures are explained in docs/grammars.md.

; Symbols
(class_declaration declaration_kind: ["class" "actor"] name: (_) @name) @definition.class
(class_declaration declaration_kind: "struct" name: (_) @name) @definition.struct
(class_declaration declaration_kind: "enum" name: (_) @name) @definition.enum
(class_declaration declaration_kind: "extension" name: (_) @owner) @extension
(protocol_declaration name: (_) @name) @definition.interface
(enum_entry name: (simple_identifier) @name) @definition.enum_member
((typealias_declaration (type_identifier) @name "=" (_) @type) @definition.type (#set! alias))
((function_declaration "func" . (simple_identifier) @name) @definition.function (#set! overload))
((protocol_function_declaration "func" . (simple_identifier) @name) @definition.function (#set! overload))
[(function_declaration "->" . (_) @type) (protocol_function_declaration "->" . (_) @type)] @of
((init_declaration "init" @name) @definition.function (#set! overload))
(deinit_declaration "deinit" @name) @definition.function
(property_declaration (pattern . (simple_identifier) @name .)) @definition.variable
(protocol_property_declaration (pattern (simple_identifier) @name)) @definition.variable
[(property_declaration (type_annotation (_) @type)) (protocol_property_declaration (type_annotation (_) @type))] @of
(property_declaration value: (_) @value) @of
(property_declaration computed_value: (_) @body) @of
((function_declaration (modifiers (visibility_modifier) @_visibility)) @of (#match? @_visibility "private") (#set! private) (#set! internal))
((function_declaration (modifiers (property_modifier) @_modifier)) @of (#match? @_modifier "^(static|class)$") (#set! static))
(inheritance_specifier inherits_from: (_) @extends)

; Scopes and locals
[(lambda_literal) (for_statement) (if_statement) (while_statement) (switch_entry) (catch_block) (computed_property)] @scope
(parameter (simple_identifier) @name . ":" (_) @type .) @local
(parameter external_name: (_) @label)
(lambda_parameter (simple_identifier) @name) @local
(pattern bound_identifier: (_) @name @local)
(pattern (value_binding_pattern) (pattern (simple_identifier) @name @local))
[(if_statement bound_identifier: (_) @name @local . "=" . (_) @value @from) (guard_statement bound_identifier: (_) @name @local . "=" . (_) @value @from)]
((type_parameter . (type_identifier) @name) @local (#set! type))

; Imports
((import_declaration (identifier) @path) @import (#set! bindsNothing))

; Expressions and written types
(simple_identifier) @identifier
(type_identifier) @identifier.type
(self_expression) @self
(super_expression) @super
((simple_identifier) @ownType (#eq? @ownType "Self"))
(navigation_expression target: (_) @receiver suffix: (navigation_suffix suffix: (simple_identifier) @name)) @member
; `.name` is a member of whatever type is expected.
(prefix_expression "." target: (simple_identifier) @name) @member
(user_type (type_identifier) @receiver . (type_identifier) @name) @member.type
((user_type . (type_identifier) @inner) @same (#not-match? @same "^\\w+\\."))
((call_expression . [(simple_identifier) (navigation_expression) (prefix_expression)] @callee . (call_suffix) @_suffix) @call
  (#not-match? @_suffix "^\\["))
(constructor_expression constructed_type: (_) @callee) @call.type
(value_argument_label (simple_identifier) @label)
[(optional_type wrapped: (_) @inner) (existential_type (_) @inner) (opaque_type (_) @inner) (try_expression expr: (_) @inner)
 (await_expression expr: (_) @inner) (postfix_expression target: (_) @inner) (call_expression . (call_expression) @inner)] @same
(array_type (_) @inner) @many
(line_string_literal) @literal

; The surface
[(comment) (multiline_comment)] @comment
(modifiers (attribute) @attribute)
(function_body) @sealed

; Words that are no sites
[(line_str_text) (multi_line_str_text)] @text.string
(value_argument_label (simple_identifier) @text.key)
(str_escaped_char) @text.string
