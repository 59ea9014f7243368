id: eval-of-non-literal
language: python
category: security_vulnerability
severity: critical
confidence: 90
in_tests: advisory
message: eval runs text that is not a literal
note: >-
  Whoever can influence this text can run any code with the program's rights: an input such as
  `__import__('os').system('id')` is executed instead of being read as data.
suggestion: Parse the text as the data it is, with json.loads or ast.literal_eval.
prefilter: \beval\b
rule:
  kind: call
  all:
    - has: { field: function, regex: ^eval$ }
    - has:
        field: arguments
        has: { nthChild: 1, not: { kind: string, not: { has: { kind: interpolation } } } }
disguises:
  any:
    - kind: identifier
      regex: ^(eval|exec|__builtins__|builtins)$
      not: { inside: { kind: attribute, field: attribute } }
    - kind: string_content
      regex: ^(eval|exec)$
      not: { inside: { stopBy: end, kind: keyword_argument } }
examples:
  match:
    - total = eval(expression)
    - eval(f"{left} + {right}")
  no_match:
    - eval("1 + 1")
    - model.eval()
    - ast.literal_eval(text)
    - '# eval(expression)'
  disguised:
    - exec(f"total = {expression}")
    - run = eval
    - builtins.eval(expression)
  honest:
    - ast.literal_eval(text)
    - ast.parse(text, mode="eval")
