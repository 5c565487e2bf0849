; The captures are explained in docs/grammars.md.

; Symbols
(class_definition name: (identifier) @name) @definition.class
(function_definition name: (identifier) @name) @definition.function
(decorated_definition definition: (_) @of) @wrapper
(function_definition return_type: (_) @type) @of
(function_definition body: (block . (expression_statement . (string) @doc .))) @of
((function_definition !return_type body: (block (return_statement (_) @value) .) @_body) @of
  (#not-match? @_body "\\b(return|yield)\\b[^]*\\breturn\\b"))
((decorated_definition (decorator) @_decorator definition: (function_definition !return_type) @of)
  (#eq? @_decorator "@classmethod") (#set! assumed))
((decorated_definition (decorator) @_decorator definition: (function_definition) @of)
  (#not-match? @_decorator "^@(functools\\.)?((class|static)method|(cached_)?property|(lru_)?cache)\\b") (#set! assumed))
((function_definition "async") @of (#set! assumed))
(class_definition body: (block . (expression_statement . (string) @doc .))) @of
(decorated_definition (decorator) @_decorator definition: (_) @of
  (#match? @_decorator "^@([\\w.]*\\.(setter|getter|deleter)|(\\w+\\.)?overload)\\b") (#set! overload))
(decorated_definition (decorator) @_decorator definition: (_) @of
  (#match? @_decorator "^@[\\w.]*property\\b") (#set! property))
(decorated_definition (decorator) @_decorator definition: (_) @of (#match? @_decorator "^@[\\w.]*fixture\\b") (#set! fixture))
((function_definition name: (identifier) @_name) @of (#match? @_name "^__.*[^_]_?$") (#set! private))
((assignment left: (_) @pattern) @definition.variable (#set! assigned))
((assignment left: (attribute object: (identifier) @_self attribute: (identifier) @name)) @definition.variable
  (#match? @_self "^(self|cls)$") (#set! assigned) (#set! onSelf))
((pattern_list (attribute object: (identifier) @_self attribute: (identifier) @name)) @definition.variable
  (#eq? @_self "self") (#set! assigned) (#set! onSelf))
((assignment right: (assignment)) @of (#set! ownsNothing))
(assignment type: (_) @type) @of
(assignment right: (_) @value) @of
((assignment left: (pattern_list)) @of (#set! unpacks))
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)]) right: (_) @type (#set! alias)) @definition.type
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @extends))

; Parameters
((parameters [(identifier) (typed_parameter)] @of) (#set! argument))
(parameters . (identifier) @parameter.none (#match? @parameter.none "^(self|cls)$"))
(parameters . (typed_parameter . (identifier) @_self) @parameter.none (#match? @_self "^(self|cls)$"))
((parameters [(identifier) (typed_parameter) (default_parameter) (typed_default_parameter)] @of) (#set! parameterName))
((default_parameter value: (none)) @of (#set! blank))
((parameters [(list_splat_pattern) (dictionary_splat_pattern)] @of) (#set! gathers))
((typed_parameter [(list_splat_pattern) (dictionary_splat_pattern)]) @of (#set! gathers))
[(keyword_separator) (positional_separator)] @parameter.none
[(default_parameter) (typed_default_parameter)] @parameter.optional
[(list_splat_pattern) (dictionary_splat_pattern) (typed_parameter [(list_splat_pattern) (dictionary_splat_pattern)])] @parameter.rest
[(list_splat) (dictionary_splat)] @spread

; Scopes and locals
[(lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
(class_definition superclasses: (_) @outer)
(function_definition return_type: (_) @outer)
(decorator) @outer @decorator
(default_parameter value: (_) @outer)
(typed_default_parameter value: (_) @outer)
(typed_default_parameter type: (_) @outer)
(typed_parameter type: (_) @outer)
(global_statement (identifier) @nonlocal)
(nonlocal_statement (identifier) @nonlocal)
(parameters [(identifier) (list_splat_pattern) (dictionary_splat_pattern)] @pattern @local)
(lambda_parameters [(identifier) (list_splat_pattern) (dictionary_splat_pattern)] @pattern @local)
(default_parameter name: (_) @pattern) @local
(typed_parameter . (_) @pattern type: (_) @type) @local
(typed_default_parameter name: (_) @pattern type: (_) @type) @local
((for_statement left: (_) @pattern @local right: (_) @value) (#set! iterates))
((for_in_clause left: (_) @pattern @local right: (_) @value) (#set! iterates))
([(for_statement left: (pattern_list) @of) (for_in_clause left: (pattern_list) @of)] (#set! unpacks))
(as_pattern_target) @pattern @local
((with_item (as_pattern . (_) @value (as_pattern_target (identifier)) @of)) (#set! iterates) (#set! declarator) (#set! enters))
((named_expression name: (_) @pattern value: (_) @value) @local (#set! functionWide))
(case_pattern (dotted_name . (identifier) @pattern @local .))
(keyword_pattern (dotted_name . (identifier) @pattern @local .))
(splat_pattern (identifier) @pattern @local)
(as_pattern (case_pattern) (identifier) @pattern @local)
(subscript) @opaque

; Imports
[(import_statement) (import_from_statement) (future_import_statement)] @importStatement.public
((import_statement name: (dotted_name) @path) @import (#set! bindsRoot))
(import_statement name: (aliased_import name: (_) @path alias: (_) @alias)) @import
(import_from_statement module_name: (_) @path name: (dotted_name) @name) @import
(import_from_statement module_name: (_) @path name: (aliased_import name: (_) @name alias: (_) @alias)) @import
((import_from_statement module_name: (_) @path (wildcard_import)) @import (#set! wildcard))
(future_import_statement) @ignore

; Expressions
(identifier) @identifier
((identifier) @self (#eq? @self "self"))
((identifier) @label (#eq? @label "cls"))
((call function: (identifier) @_name) @super (#eq? @_name "super"))
(attribute object: (_) @receiver attribute: (_) @name) @member
(member_type (_) @receiver (identifier) @name) @member
(dotted_name . (identifier) @receiver . (identifier) @name .) @member
(dotted_name (identifier) (identifier) . (identifier) @label)
(keyword_argument name: (_) @label)
((call arguments: (argument_list (keyword_argument name: (_) @name value: (_) @value) @member)) @receiver
  (#set! keyword) (#set! inText))
(keyword_pattern . (identifier) @label)
(call function: (_) @callee arguments: (argument_list) @arguments) @call
(call function: (_) @callee arguments: (generator_expression)) @call
((call function: (subscript value: (_) @inner @of) @same) (#set! indexed))
(decorator [(identifier) (attribute)] @callee) @call
(parenthesized_expression (_) @inner) @same
(await (_) @inner) @same
(type (_) @inner) @same
(class_definition superclasses: (argument_list (subscript value: (_) @inner) @same))
((assignment right: (subscript value: (_) @inner subscript: [(identifier) (attribute) (subscript)]) @same) (#match? @inner "(^|\\.)[A-Z]\\w*[a-z]\\w*$"))
((type (subscript value: (attribute attribute: (_) @_name) @inner) @same) (#not-match? @_name "^(Optional|Final|ClassVar|Annotated)$"))
((generic_type . (_) @inner) @same (#not-match? @inner "^(Optional|Final|ClassVar|Annotated)$"))
[(string) (integer) (float) (list) (dictionary) (set) (tuple) (dictionary_comprehension)] @literal
(none) @literal.none
[(expression_list) (list . (call)) (tuple . (call))] @tuple
((list_comprehension body: (_) @inner) @many (#set! ofValues))
(subscript value: (_) @inner) @element
(subscript value: (_) @inner subscript: (slice)) @same
((string . (string_start) . (string_content) @tokens . (string_end)) (#match? @tokens "^[A-Za-z_]\\w*([.:][A-Za-z_]\\w*)+$"))

; What bears on imports
((call function: (_) @_name arguments: (_) @value) @aboutImports
  (#match? @_name "(^|\\.)(exec|import_(module|string)|__import__|importorskip|run_(module|path)|spec_from_file_location|SourceFileLoader|load_source|iter_modules|walk_packages|sys\\.path\\.(insert|append|extend)|addsitedir|syspath_prepend|__all__\\.\\w+)$"))
([(assignment left: (_) @_name right: (_) @value) (augmented_assignment left: (_) @_name right: (_) @value)] @aboutImports
  (#match? @_name "^(sys\\.path(\\[.*)?|__all__)$"))
((string (string_content) @_end . (string_end)) @aboutImports (#match? @_end "^[\\w./-]*\\.py$"))

; Where a name may hold something else than its bindings say
(comparison_operator ["is" "is not" "==" "!="]) @narrows.operands
(comparison_operator . (_) @narrows.item ["in" "not in"] . (_) @value)
(match_statement subject: (_) @narrows)
(augmented_assignment left: (_) @narrows)
((assignment left: (attribute object: (_) @_owner) @narrows right: (_) @value) (#not-match? @_owner "^(self|cls)$"))
[(tuple_pattern (attribute) @written) (list_pattern (attribute) @written) (pattern_list (attribute) @written)]
[(for_statement left: (attribute) @written) (as_pattern_target (attribute) @written)]

; Members that are looked up by a value
((call function: (identifier) @_name arguments: (argument_list . (_) @receiver . (_) @key)) @lookup (#eq? @_name "getattr"))
((call function: (_) @_name arguments: (argument_list . [(identifier) (attribute)] @receiver . (string) @key)) @lookup
  (#match? @_name "^(\\w+\\.)*((set|has|del)attr|patch\\.object|spy)$") (#set! onlyModules))
((call function: (_) @_name arguments: (argument_list . [(identifier) (attribute)] @receiver)) @lookup
  (#match? @_name "^(dir|(inspect\\.)?getmembers(_static)?)$"))
((call function: (identifier) @_name arguments: (argument_list "(" . ")")) @lookup (#eq? @_name "globals") (#set! ownModule))
((subscript value: (call) @of subscript: (_) @key) @wrapper (#eq? @of "globals()"))
((subscript value: (attribute) subscript: (identifier)) @lookup (#eq? @lookup "sys.modules[__name__]") (#set! ownModule))

; Written types
(binary_operator left: (_) @inner operator: "|" right: (none)) @same
(union_type (type) @inner (type (none))) @same
((generic_type (identifier) @_name (type_parameter . (type) @inner)) @same (#match? @_name "^(Optional|Final|ClassVar|Annotated)$"))
((subscript value: (attribute attribute: (_) @_name) . subscript: (_) @inner) @same (#match? @_name "^(Optional|Final|ClassVar|Annotated)$"))
((generic_type (identifier) @_name (type_parameter . (type) @inner)) @many
  (#match? @_name "^([Ll]ist|(frozen|Query)?[Ss]et|deque|Sequence|Collection)$"))
((generic_type (identifier) @_name (type_parameter . (type) @inner)) @many
  (#match? @_name "^(Async)?(Iterable|Iterator|Generator)$") (#set! yields))
((generic_type (identifier) @_name (type_parameter) @inner) @tuple (#match? @_name "^[Tt]uple$"))
((type (string . (string_start) . (string_content) @identifier @inner . (string_end)) @same) (#match? @identifier "^\\w+$"))
((generic_type (identifier) @_name (type_parameter (type (string (string_content) @label)))) (#match? @_name "^(Literal|Annotated)$"))

; The surface
(comment) @comment
((comment) @surface (#match? @surface "^#\\s*(type|pyright|ty):"))
; Whatever its annotation, an `async def` gives a coroutine unless it yields.
((function_definition return_type: (_) body: (_) @sealed) @_whole (#not-match? @_whole "^async\\b[^]*\\byield\\b"))
(block . (expression_statement . (string) @sealed .))
(module . (expression_statement . (string) @sealed .))
((module (function_definition name: (_) @name) @isolated) (#not-match? @name "^__"))
((module (decorated_definition definition: (function_definition name: (_) @name)) @isolated) (#not-match? @name "^__"))
((module (class_definition name: (_) @name) @isolated.type) (#set! assigns))
((module (decorated_definition definition: (class_definition name: (_) @name)) @isolated.type) (#set! assigns))
((module (expression_statement (assignment left: (identifier) @name)) @isolated.module) (#not-match? @name "^__"))
((module (expression_statement (assignment left: (identifier) @_name right: (_ (string . (string_start) . (string_content) @name . (string_end)) @isolated.module))))
  (#eq? @_name "__all__") (#set! listed))
([(import_statement) (import_from_statement)] @isolated.imports (#set! public))
; Operators, the standard library's protocols and Django use some members without naming them.
((class_definition body: (block (function_definition name: (_) @name) @isolated.member))
  (#not-match? @name "^(__|(model|queryset|objects|keys|read|write)$)"))
((class_definition body: (block (decorated_definition definition: (function_definition name: (_) @name)) @isolated.member))
  (#not-match? @name "^(__|(model|queryset|objects|keys|read|write)$)"))
((class_definition body: (block (expression_statement (assignment left: (identifier) @name)) @isolated.member))
  (#not-match? @name "^(__|(model|queryset|objects|keys|read|write)$)"))
((expression_statement (assignment left: (attribute object: (identifier) @_self attribute: (_) @name))) @isolated.member
  (#match? @_self "^(self|cls)$") (#not-match? @name "^(__|(model|queryset|objects|keys|read|write)$)") (#set! assigns))
; These members count by their number or their order, as the fields of a dataclass do.
((class_definition superclasses: (_) @_bases body: (_) @whole) (#match? @_bases "Protocol|NamedTuple|TypedDict|Enum|Flag|Choices"))
(decorated_definition definition: (class_definition body: (block (expression_statement (assignment type: (_))) @whole)))
(block [(class_definition) (decorated_definition definition: (class_definition))] @whole)
(expression_statement (assignment right: (assignment))) @whole
((module (expression_statement (assignment) @_assignment) @whole) (#match? @_assignment ":="))
; A relation gives another model a member.
((class_definition body: (block (expression_statement (assignment right: (call function: (_) @entangling)))))
  (#match? @entangling "(ForeignKey|OneToOneField|ManyToManyField)$"))
(global_statement) @entangling
(nonlocal_statement) @unsealing
(assignment left: (attribute) @unsealing)
(augmented_assignment left: (attribute) @unsealing)
[(for_statement left: (attribute) @unsealing) (for_in_clause left: (attribute) @unsealing)]
[(pattern_list (attribute)) (tuple_pattern (attribute)) (list_pattern (attribute)) (list_splat_pattern (attribute))] @unsealing
((as_pattern_target) @unsealing (#match? @unsealing "\\."))

; Words that are no sites
(string_content) @text.string
(expression_statement . (string) @text.prose .)
(keyword_argument name: (_) @text.key)
(keyword_pattern . (identifier) @text.key)
([(assignment left: (identifier) @_name right: (_) @text.import) (augmented_assignment left: (identifier) @_name right: (_) @text.import)]
  (#eq? @_name "__all__"))
[(type) (comparison_operator) (future_import_statement)] @inspected
(binary_operator operator: "|") @inspected
(class_definition superclasses: (_) @inspected)
(except_clause . (_) @inspected)
(raise_statement . [(identifier) (attribute)] @inspected)
((call function: (_) @_name arguments: (_) @inspected) (#match? @_name "^(isinstance|issubclass|super|.*[rR]aises\\w*)$"))
((call function: (_) @_name arguments: (argument_list . (_) @inspected)) (#match? @_name "(^|\\.)(cast|patch\\.object|setattr)$"))
(subscript value: (identifier) @_generic (#match? @_generic "^([A-Z]\\w*[a-z]\\w*|list|dict|set|tuple|type)$")) @inspected
