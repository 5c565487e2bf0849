; The captures are explained in docs/grammars.md.

; Symbols
(function_item name: (_) @name) @definition.function
(function_signature_item name: (_) @name) @definition.function
(function_item return_type: (_) @type) @of
(function_signature_item return_type: (_) @type) @of
((function_item (function_modifiers "async")) @of (#set! assumed))
(source_file (attribute_item) @_attribute . (function_item) @of (#match? @_attribute "^#\\[proc_macro") (#set! macro))
(struct_item name: (_) @name) @definition.struct
(union_item name: (_) @name) @definition.struct
(enum_item name: (_) @name) @definition.enum
(enum_variant name: (_) @name) @definition.enum_member
(field_declaration name: (_) @name type: (_) @type) @definition.field
(trait_item name: (_) @name) @definition.trait
((type_item name: (_) @name type: (_) @type) @definition.type (#set! alias))
(associated_type name: (_) @name) @definition.type
((const_item name: (_) @name type: (_) @type) @definition.variable (#set! item))
((static_item name: (_) @name type: (_) @type) @definition.variable (#set! item))
(const_item value: (_) @value) @of
(static_item value: (_) @value) @of
(mod_item name: (_) @name) @definition.namespace
((mod_item !body) @of (#set! bodiless))
((macro_definition name: (_) @name . ["{" "(" "["] @body) @definition.macro (#set! sequential))
(source_file [
  (macro_invocation (token_tree . (identifier) @name)) @definition
  (expression_statement (macro_invocation (token_tree . (identifier) @name)) @definition)])
(declaration_list [
  (macro_invocation (token_tree . (identifier) @name)) @definition
  (expression_statement (macro_invocation (token_tree . (identifier) @name)) @definition)])
((let_declaration pattern: (identifier) @name value: (closure_expression body: (_) @body)) @definition.function (#set! sequential))
(call_expression function: [(identifier) @verb (scoped_identifier name: (_) @verb) (field_expression field: (_) @verb)]
  arguments: (arguments . (closure_expression) @definition.function .) (#match? @verb "^(get|post|put|patch|delete|head|options|any)$"))
(impl_item type: (_) @owner) @extension
(impl_item trait: (_) @trait) @of
(impl_item trait: (_) @implements)
(impl_item "!" trait: (_) @ignore)
(trait_item bounds: (trait_bounds [(type_identifier) (scoped_type_identifier) (generic_type)] @extends))

; Scopes and locals
[(block) (if_expression) (while_expression) (for_expression) (match_arm) (closure_expression) (function_type)] @scope
(if_expression alternative: (_) @outer)
(self_parameter) @parameter.none
((parameter pattern: (self)) @parameter.none)
((parameter pattern: (_) @pattern type: (_) @type) @local (#set! lowerCase))
((closure_parameters (_pattern) @pattern @local) (#set! lowerCase))
((let_declaration pattern: (_) @pattern) @local (#set! lowerCase))
(let_declaration type: (_) @type) @of
(let_declaration value: (_) @value) @of
((let_condition pattern: (_) @pattern) @local (#set! lowerCase))
((let_condition pattern: (tuple_struct_pattern type: (_) @_variant . (identifier) @pattern .) value: (_) @value) @local
  (#match? @_variant "^(Some|Ok)$") (#set! iterates) (#set! lowerCase))
((for_expression pattern: (_) @pattern @local value: (_) @value @from) (#set! iterates) (#set! lowerCase))
((match_pattern . (_) @pattern @local) (#set! lowerCase))
((type_parameter name: (_) @name) @local (#set! type))
(type_parameter name: (_) @name bounds: (trait_bounds . (_) @type)) @local
((const_parameter name: (_) @name) @local (#set! type))
(macro_invocation) @opaque

; Imports
[(use_declaration) (mod_item !body)] @importStatement
[(use_declaration (visibility_modifier)) (mod_item (visibility_modifier) !body)] @importStatement.public
[(use_declaration) (extern_crate_declaration)] @import
((mod_item name: (_) @path !body) @import (#set! bindsNothing) (#set! module))
[(lifetime) (label) (visibility_modifier) (inner_attribute_item)] @ignore

; Expressions and written types
[(identifier) (shorthand_field_identifier)] @identifier
(type_identifier) @identifier.type
[(crate) (super)] @identifier.type @label
(scoped_identifier path: (self) @identifier.type @label)
(scoped_type_identifier path: (self) @identifier.type @label)
(field_expression value: (self) @self)
(scoped_identifier path: (_) @receiver @of.type name: (_) @name) @member
(scoped_type_identifier path: (_) @receiver @of.type name: (_) @name) @member.type
((scoped_identifier !path name: (_) @of) (#set! absolute))
(scoped_identifier !path name: (_) @inner) @same
((field_expression value: (_) @receiver field: (field_identifier) @name) @member (#set! dot))
(call_expression function: (_) @callee arguments: (_) @arguments) @call
((call_expression function: (parenthesized_expression (field_expression) @of)) (#set! field))
(macro_invocation macro: (_) @callee) @call.macro
(macro_rule left: (_) @ignore)
(macro_invocation (token_tree) @tokens)
(macro_rule right: (_) @tokens)
(attribute arguments: (_) @tokens)
((attribute . [(identifier) (scoped_identifier)] @callee @of) @call.macro (#set! guess) (#set! attribute))
(type_binding name: (_) @label)
((type_identifier) @label (#eq? @label "Self"))
(scoped_identifier path: (identifier) @label (#eq? @label "Self"))
(struct_expression name: (_) @inner) @instance
((struct_expression name: (_) @receiver body: (field_initializer_list (field_initializer field: (_) @name @member))) (#set! dot))
((struct_expression name: (_) @receiver body: (field_initializer_list (shorthand_field_initializer (_) @name) @member))
  (#set! dot) (#set! shorthand))
((struct_pattern type: (_) @receiver (field_pattern name: (_) @name @member)) (#set! dot) (#set! shorthand))
(try_expression (_) @inner) @element
((call_expression function: (field_expression value: (_) @inner field: (_) @_name)) @element (#match? @_name "^(unwrap|expect)$"))
((call_expression function: (field_expression value: (_) @inner field: (_) @_name)) @same (#eq? @_name "clone"))
(await_expression (_) @inner) @same
(reference_expression value: (_) @inner) @same
(parenthesized_expression (_) @inner) @same
(generic_function function: (_) @inner) @same
(generic_type type: (_) @inner) @same
(generic_type_with_turbofish type: (_) @inner) @same
(reference_type type: (_) @inner) @same
(dynamic_type trait: (_) @inner) @same
(abstract_type trait: (_) @inner) @same
(bracketed_type (qualified_type alias: (_) @inner)) @same
((generic_type type: (type_identifier) @_name type_arguments: (type_arguments . (_) @inner)) @many
  (#match? @_name "^(Option|Result|Vec)$") (#set! assumed))
((generic_type type: (type_identifier) @_name type_arguments: (type_arguments . (_) @inner)) @many
  (#match? @_name "^(Box|Rc|Arc)$") (#set! assumed) (#set! pointer))
((array_type element: (_) @inner) @many (#set! assumed))
[(string_literal) (integer_literal) (primitive_type)] @literal

; The surface
[(line_comment) (block_comment)] @comment
(attribute_item) @attribute
(function_item !return_type body: (_) @sealed)
((function_item return_type: (_) @_type body: (_) @sealed) (#not-match? @_type "\\bimpl\\b"))
(source_file (function_item name: (_) @name) @isolated)
(mod_item body: (declaration_list (function_item name: (_) @name) @isolated))
(source_file [(const_item name: (_) @name) (static_item name: (_) @name)] @isolated)
(impl_item !trait body: (declaration_list [(function_item name: (_) @name) (const_item name: (_) @name)] @isolated))
(function_item (function_modifiers "const") body: (_) @unsealing)
(block [(impl_item) (macro_definition) (mod_item) (inner_attribute_item)] @unsealing)

; Words that are no sites
[(string_literal) (raw_string_literal)] @text.string
[(lifetime) (label) (metavariable) (fragment_specifier) (char_literal) (visibility_modifier)] @label
((attribute . (identifier) @_name arguments: (_) @label) (#match? @_name "^(cfg|allow|warn|deny|forbid|expect|repr|doc)$"))
((inner_attribute_item) @label (#match? @label "^#!\\[(cfg|allow|warn|deny|forbid|feature|doc|no_std)\\b"))
((token_tree (identifier) @text.key . [":" "="]) (#match? @text.key "^[a-z]"))
(use_declaration argument: [(scoped_identifier path: (_) @text.import) (scoped_use_list path: (_) @text.import) (use_wildcard) @text.import])
