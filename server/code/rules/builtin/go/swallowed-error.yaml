id: swallowed-error
language: go
category: code_smell
severity: medium
confidence: 80
in_tests: ignored
message: An error is swallowed
suggestion: Handle the error, pass it on, or say in a comment why it is safe to ignore.
note: >-
  The error is checked and then dropped. When the call fails, the program goes on with zero values
  as if it had succeeded.
prefilter: err != nil\s*\{\s*\}
rule:
  kind: if_statement
  all:
    - has: { field: condition, regex: ^err != nil$ }
    - has: { field: consequence, regex: '^\{\s*\}$' }
disguises:
  any:
    - { kind: assignment_statement, regex: ^_\s*= }
    - { kind: short_var_declaration, regex: '^\w+,\s*_\s*:=' }
    - { kind: if_statement, regex: '(?s)\berr\b.*\{\s*\}$' }
examples:
  match:
    - func f() { if err := save(order); err != nil {} }
  no_match:
    - func f() error { if err := save(order); err != nil { return err }; return nil }
    - func f() { if err := flush(); err != nil { /* Tried again on close. */ } }
  disguised:
    - func f() { _ = save(order) }
    - func f() { if err := save(order); nil != err {} }
  honest:
    - func f() error { return save(order) }
