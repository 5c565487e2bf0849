; The captures are explained in docs/grammars.md.
; C is read with this grammar too, since a header does not say which of the two it is.

; Symbols
(namespace_definition name: (_) @name body: (_) @body) @namespace
(class_specifier name: [(type_identifier) @name (template_type name: (_) @name) (qualified_identifier scope: (_) @owner name: (type_identifier) @name)] body: (_)) @definition.class
(struct_specifier name: [(type_identifier) @name (template_type name: (_) @name) (qualified_identifier scope: (_) @owner name: (type_identifier) @name)] body: (_)) @definition.struct
(union_specifier name: (type_identifier) @name body: (_)) @definition.struct
(enum_specifier name: (type_identifier) @name body: (_)) @definition.enum
((enumerator name: (_) @name) @definition.enum_member (#set! unscoped))
(type_definition type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)] declarator: (type_identifier) @name)
  @definition.struct
(type_definition type: (enum_specifier !name body: (_) @body) declarator: (type_identifier) @name) @definition.enum
((type_definition type: (_) @type declarator: [(type_identifier) @name (pointer_declarator declarator: (type_identifier) @name)
  (function_declarator declarator: (parenthesized_declarator (pointer_declarator declarator: (type_identifier) @name)))])
  @definition.type (#not-match? @type "\\{") (#set! alias))
((type_definition type: (_ name: (type_identifier) @type body: (_) @body) declarator: (type_identifier) @name)
  @definition.type (#not-eq? @type @name) (#set! alias) (#set! ownsNothing))
((alias_declaration name: (_) @name type: (_) @type) @definition.type (#set! alias))
(preproc_function_def name: (_) @name parameters: (_) @ignore) @definition.macro
(preproc_def name: (_) @name value: (_)) @definition.macro
(base_class_clause [(type_identifier) (template_type) (qualified_identifier)] @extends)

; A function's name lies inside its declarator, under any stars and ampersands. The dialect finds it there.
((function_definition declarator: (_) @declarator) @definition.function (#set! overload))
((declaration declarator: (_) @declarator) @definition.function (#set! prototype))
((field_declaration declarator: (_) @declarator) @definition.function (#set! prototype) (#set! overload))
([(function_definition (storage_class_specifier) @_class) (declaration (storage_class_specifier) @_class)] @of
  (#eq? @_class "static") (#set! internal))
[(function_definition type: (_) @type) (declaration type: (_) @type) (field_declaration type: (_) @type)] @of
(declaration declarator: (init_declarator value: (_) @value)) @of
(template_declaration [(function_definition) (class_specifier) (struct_specifier)] @of) @wrapper
(friend_declaration [(declaration) (type_identifier) (qualified_identifier) (template_type)]) @ignore

; Scopes and locals
[(compound_statement) (for_statement) (for_range_loop) (lambda_expression) (catch_clause)] @scope
(parameter_declaration type: (_) @type declarator: (_) @pattern) @local
(optional_parameter_declaration type: (_) @type declarator: (_) @pattern) @local @parameter.optional
((parameter_declaration type: (_) @_type !declarator) @parameter.none (#eq? @_type "void"))
(for_range_loop type: (_) @type declarator: (_) @pattern @local)
((type_parameter_declaration (type_identifier) @name) @local (#set! type))
([(parameter_declaration) (optional_parameter_declaration)] @of (#set! declarator))
((for_range_loop declarator: (_) @of) (#set! declarator))
(parameter_list) @opaque

; Imports
((preproc_include path: (string_literal) @path) @import (#set! bindsNothing) (#set! file))
((preproc_include path: (system_lib_string) @path) @import (#set! bindsNothing) (#set! file) (#set! angled))
((using_declaration "namespace" (_) @path) @import (#set! wildcard))
((using_declaration (qualified_identifier) @path) @import (#not-match? @import "^using\\s+namespace"))

; Expressions and written types
(identifier) @identifier
[(type_identifier) (namespace_identifier)] @identifier.type
(this) @self
(field_expression argument: (_) @receiver field: [(field_identifier) @name (template_method name: (_) @name)]) @member
(qualified_identifier scope: (_) @receiver name: [(identifier) @name (template_function name: (_) @name)]) @member
(qualified_identifier scope: (_) @receiver name: [(type_identifier) @name (template_type name: (_) @name)]) @member.type
; The grammar nests `a::b::c` to the right, so only its last two names are read.
(qualified_identifier name: (qualified_identifier) @inner) @same
((qualified_identifier !scope name: (_) @inner @of) @same (#set! absolute))
(call_expression function: (_) @callee arguments: (_) @arguments) @call
(new_expression type: (_) @callee) @call.type
(declaration type: (_) @callee declarator: (init_declarator value: (argument_list) @call.type))
[(struct_specifier name: (_) @inner) (class_specifier name: (_) @inner) (enum_specifier name: (_) @inner)] @same
[(template_function name: (_) @inner) (template_type name: (_) @inner) (type_descriptor type: (_) @inner)] @same
[(parenthesized_expression (_) @inner) (pointer_expression argument: (_) @inner) (subscript_expression argument: (_) @inner)] @same
((qualified_identifier name: (template_type name: (_) @_name arguments: (template_argument_list . (_) @inner))) @many
  (#match? @_name "^(unique|shared)_ptr$") (#set! pointer))
(cast_expression type: (_) @inner) @instance
(preproc_arg) @tokens
[(string_literal) (primitive_type)] @literal
(attribute_declaration) @decorator

; The surface
(comment) @comment
; Other files see a return type that is deduced, and what a constant expression comes to.
((function_definition body: (_) @sealed) @_function (#not-match? @_function "^[^{(]*\\b(auto|constexpr|consteval)\\b"))

; Words that are no sites
[(string_literal) (raw_string_literal)] @text.string
[(char_literal) (statement_identifier) (preproc_params)] @label
[(field_declaration declarator: (field_identifier) @label) (function_declarator declarator: (field_identifier) @label)
 (pointer_declarator declarator: (field_identifier) @label) (array_declarator declarator: (field_identifier) @label)
 (reference_declarator (field_identifier) @label)]
(field_designator (field_identifier) @text.key)
