id: swallowed-error
language: python
category: code_smell
severity: medium
confidence: 80
in_tests: ignored
message: An error is swallowed
suggestion: Handle the error, pass it on, or say in a comment why it is safe to ignore.
note: >-
  Whatever the code in `try` raises, even for a misspelt name, nothing records it, and the program
  goes on as if the work had succeeded.
prefilter: except
rule:
  kind: except_clause
  regex: ^except(\s+(Base)?Exception(\s+as\s+\w+)?)?\s*:\s*(pass|\.\.\.)$
disguises:
  any:
    - kind: except_clause
      regex: ^except(\s*\(?(Base)?Exception\b[^:]*)?\s*:\s*(pass|\.\.\.|None|_\s*=\s*\w+)$
    - { kind: call, regex: '^(contextlib\.)?suppress\((Base)?Exception\)' }
examples:
  match:
    - "try:\n    save(order)\nexcept Exception:\n    pass"
    - "try:\n    save(order)\nexcept:\n    ..."
  no_match:
    - "try:\n    os.remove(path)\nexcept FileNotFoundError:\n    pass"
    - "try:\n    close()\nexcept Exception:\n    pass  # Already shutting down."
    - "try:\n    save(order)\nexcept Exception:\n    log.exception('Not saved')"
  disguised:
    - "with suppress(Exception):\n    save(order)"
    - "try:\n    save(order)\nexcept (Exception,):\n    None"
  honest:
    - "try:\n    save(order)\nexcept Exception:\n    log.exception('Not saved')\n    raise"
