; The captures are explained in docs/grammars.md.

; Symbols
(class name: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)]) @definition.class
((module name: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)]) @definition.namespace (#set! mixin))
(method name: (_) @name) @definition.function
((singleton_method name: (_) @name) @definition.function (#set! static))
((singleton_class body: (body_statement (method) @of)) (#set! static))
[(class !body "end" @body) (module !body "end" @body) (method !body "end" @body) (singleton_method !body "end" @body)] @of
((assignment left: (constant) @name right: (_) @value) @definition.variable (#set! assigned) (#set! item))
((call !receiver method: (_) @_method arguments: (argument_list (simple_symbol) @name @definition.field))
  (#match? @_method "^attr_(reader|writer|accessor)$") (#set! accessor) (#set! assigned))
(superclass [(constant) (scope_resolution)] @extends)
([(class body: (_ (call !receiver method: (_) @_method arguments: (argument_list [(constant) (scope_resolution)] @extends))))
  (module body: (_ (call !receiver method: (_) @_method arguments: (argument_list [(constant) (scope_resolution)] @extends))))]
  (#match? @_method "^(include|prepend|extend)$"))

; Scopes and locals
[(block) (do_block) (lambda)] @scope
[(method_parameters (identifier) @name @local) (block_parameters (identifier) @name @local) (lambda_parameters (identifier) @name @local)]
[(optional_parameter name: (_) @name) (keyword_parameter name: (_) @name)] @local @parameter.optional
[(splat_parameter name: (_) @name) (hash_splat_parameter name: (_) @name)] @local @parameter.rest
(block_parameter name: (_) @name) @local @parameter.none
(destructured_parameter) @pattern @local
[(splat_argument) (hash_splat_argument) (block_argument) (pair)] @spread
(assignment left: (identifier) @name right: (_) @value) @local
(operator_assignment left: (identifier) @name) @local
(left_assignment_list) @pattern @local
(exception_variable (identifier) @name) @local
(for pattern: (_) @pattern @local)
[(call) (element_reference)] @opaque

; Imports
((call !receiver method: (_) @_method arguments: (argument_list (string . (string_content) @path .) .)) @import
  (#match? @_method "^(require|require_relative|load|autoload)$") (#set! bindsNothing) (#set! file))

; Expressions. A bare name that is no local is a call.
((identifier) @identifier (#set! mayCall))
(constant) @identifier.type
(self) @self
(scope_resolution scope: (_) @receiver name: (_) @name) @member.type
((scope_resolution !scope name: (_) @inner @of) @same (#set! absolute))
((call receiver: (_) @receiver method: (identifier) @name) @call (#not-eq? @name "new"))
((call receiver: (_) @callee method: (identifier) @label) @call.type (#eq? @label "new"))
(call !receiver method: (identifier) @callee) @call
(call arguments: (_) @arguments) @of
(setter name: (_) @label)
(parenthesized_statements . (_) @inner .) @same
[(string) (array) (hash) (integer) (simple_symbol) (regex)] @literal

; Members that are looked up by a value
((call receiver: (_)? @receiver method: (identifier) @_method arguments: (argument_list . (_) @key)) @lookup
  (#match? @_method "^(send|public_send|__send__)$") (#set! invoked))
((call receiver: (_)? @receiver method: (identifier) @_method arguments: (argument_list . (_) @key .)) @lookup
  (#match? @_method "^(public_|instance_)?method$"))

; The surface
(comment) @comment
[(method body: (_) @sealed) (singleton_method body: (_) @sealed)]

; Words that are no sites
[(string_content) (heredoc_content) (simple_symbol)] @text.string
(hash_key_symbol) @text.key
