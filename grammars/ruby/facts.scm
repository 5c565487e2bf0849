; The captures are explained in docs/grammars.md.

; Symbols
(class name: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)]) @definition.class
((module name: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)]) @definition.namespace (#set! mixin))
([(class) (module) (assignment left: (scope_resolution))] @of (#set! makesOwner))
(method name: (_) @name) @definition.function
((singleton_method name: (_) @name) @definition.function (#set! static))
((singleton_class body: (body_statement (method) @of)) (#set! static))
[(class !body "end" @body) (module !body "end" @body) (method !body "end" @body) (singleton_method !body "end" @body)] @of
((assignment left: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)] right: (_) @value) @definition.variable
  (#not-match? @value "^(::)?((Struct|Class|Module)\\.new|Data\\.define)($|[ (][^.]*$|(\\([^)]*\\))? *(do\\b|\\{))") (#set! assigned) (#set! item))
; `Point = Struct.new(:x, :y) do … end` is a class, and its block is its body.
((assignment left: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)] right: (call block: (_)? @body) @_maker) @definition.class
  (#match? @_maker "^(::)?((Struct|Class)\\.new|Data\\.define)($|[ (][^.]*$|(\\([^)]*\\))? *(do\\b|\\{))"))
((assignment left: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)] right: (call block: (_)? @body) @_maker) @definition.namespace
  (#match? @_maker "^(::)?Module\\.new($| *(do\\b|\\{))") (#set! mixin))
((assignment left: [(constant) (scope_resolution)] right: (call receiver: (_) @_maker block: (_) @of))
  (#match? @_maker "^(::)?(Struct|Class|Module|Data)$") (#set! none))
([(assignment left: [(constant) (scope_resolution)] right: (call receiver: (_) @_maker arguments: (argument_list (simple_symbol) @name @definition.field)))
  (superclass (call receiver: (_) @_maker arguments: (argument_list (simple_symbol) @name @definition.field)))]
  (#match? @_maker "^(::)?(Struct|Data)$") (#set! accessor) (#set! assigned))
((assignment left: [(constant) (scope_resolution)]
  right: (call receiver: (_) @_maker method: (_) @_method arguments: (argument_list . [(constant) (scope_resolution)] @extends)))
  (#match? @_maker "^(::)?Class$") (#eq? @_method "new"))
((assignment left: [(constant) (scope_resolution)] right: (call receiver: (_) @_maker
  block: (_ body: (_ (call !receiver method: (_) @_method arguments: (argument_list [(constant) (scope_resolution)] @extends))))))
  (#match? @_maker "^(::)?(Struct|Class|Module|Data)$") (#match? @_method "^(include|prepend|extend)$"))
; What these blocks of a concern declare belongs to the module.
((module body: (_ (call !receiver method: (_) @_method block: (_) @of))) (#match? @_method "^(included|class_methods)$") (#set! none))
((call !receiver method: (_) @_method arguments: (argument_list (simple_symbol) @name @definition.field))
  (#match? @_method "^attr_(reader|writer|accessor)$") (#set! accessor) (#set! assigned))
((superclass [(constant) (scope_resolution)] @extends @outer @of) (#set! superclass))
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
([(identifier) @identifier (pair key: (hash_key_symbol) @identifier !value)] (#set! mayCall))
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
[(string_content) (heredoc_content) (simple_symbol) (escape_sequence)] @text.string
[(pair key: (hash_key_symbol) @text.key value: (_)) (keyword_pattern key: (hash_key_symbol) @text.key) (instance_variable) @text.key]
[(global_variable) (class_variable) (heredoc_beginning) (heredoc_end)] @label
