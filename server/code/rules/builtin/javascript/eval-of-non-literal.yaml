id: eval-of-non-literal
language: javascript
category: security_vulnerability
severity: critical
confidence: 90
in_tests: advisory
message: $RUNNER runs text that is not a literal
note: >-
  Whoever can influence this text can run any code with the program's rights: an input such as
  `process.exit()` is executed instead of being read as data.
suggestion: >-
  Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
# A prefilter ignores case, so it must pass over the head of an ordinary `function (a, b) {`.
prefilter: \beval\b|\bFunction\s*\((?![\w\s,$]*\)\s*\{)
utils:
  literal:
    any:
      - kind: string
      - kind: number
      - { kind: template_string, not: { has: { kind: template_substitution } } }
      - kind: binary_expression
        all:
          - has: { field: left, matches: literal }
          - has: { field: right, matches: literal }
      - { kind: parenthesized_expression, has: { matches: literal } }
      - { kind: array, not: { has: { matches: non-literal } } }
      - kind: call_expression
        all:
          - has: { field: function, regex: \.join$, has: { field: object, matches: literal } }
          - has: { field: arguments, not: { has: { matches: non-literal } } }
  non-literal:
    # Only named nodes have a position, so this leaves out brackets and commas.
    nthChild: n
    not: { any: [{ kind: comment }, { matches: literal }] }
  eval:
    kind: call_expression
    all:
      - has:
          field: function
          regex: ^((window|globalThis|global|self)\.)?eval$|^\(\d,\s*eval\)$
          pattern: $RUNNER
      - has:
          field: arguments
          has:
            nthChild: { position: 1, ofRule: { not: { kind: comment } } }
            not: { matches: literal }
  constructor-name:
    regex: ^((window|globalThis|global|self)\.)?Function$
    pattern: $RUNNER
  # Such as the Lambda function of the AWS CDK.
  own-function:
    regex: ^Function$
    any:
      - kind: shorthand_property_identifier_pattern
      - inside: { any: [{ kind: import_specifier }, { kind: import_clause }] }
      - inside:
          field: name
          any:
            - kind: class_declaration
            - kind: function_declaration
            - kind: variable_declarator
  function-constructor:
    all:
      - any:
          - { kind: new_expression, has: { field: constructor, matches: constructor-name } }
          - { kind: call_expression, has: { field: function, matches: constructor-name } }
      - has: { field: arguments, has: { matches: non-literal } }
      - not:
          inside: { kind: program, stopBy: end, has: { stopBy: end, matches: own-function } }
rule:
  any: [{ matches: eval }, { matches: function-constructor }]
disguises:
  any:
    - any:
        - kind: identifier
        - kind: property_identifier
        - kind: shorthand_property_identifier_pattern
        - kind: string_fragment
      regex: ^(eval|(Async|Generator)?Function|runIn\w*Context|compileFunction|_compile|(node:)?vm2?|--eval)$
      not: { inside: { kind: binary_expression, regex: instanceof } }
    - kind: subscript_expression
      has: { field: object, regex: '^\(?(window|globalThis|global|self)\b[^.]*$' }
    - any: [{ kind: member_expression }, { kind: subscript_expression }]
      regex: (\.constructor|\[.constructor.\])$
      not: { inside: { any: [{ kind: member_expression }, { kind: binary_expression }] } }
    - { kind: string_fragment, regex: '^data:\w+/javascript' }
    - { kind: member_expression, regex: ^process\.execPath$ }
    - kind: call_expression
      all:
        - has: { field: function, regex: ^set(Timeout|Interval)$ }
        - has:
            field: arguments
            has: { nthChild: 1, any: [{ kind: template_string }, { kind: binary_expression }] }
examples:
  match:
    - eval(input)
    - eval('(' + body + ')')
    - eval(`total * ${rate}`)
    - window.eval(code)
    - (0, eval)(input)
    - new Function(body)
    - new Function('row', `return ${input}`)()
    - new Function(...names, 'return 1')
    - new globalThis.Function(['return', input].join(' '))
    - Function(input)()
  no_match:
    - eval('1 + 1')
    - eval(`require`)
    - eval('req' + 'ui' + 're')
    - eval(/* hidden from the bundler */ 'require')
    - // eval(input)
    - const hint = 'eval(input)'
    - redis.eval(script, 0)
    - page.$eval('a', read)
    - evaluate(input)
    - new Function()
    - new Function('a', 'b', /* the body */ 'return a' + ('+' + 'b'),)
    - new Function(['let a;', 'return a;'].join(' '))
    - Function('return this')()
    - new lambda.Function(this, id, props)
    - import { Function } from 'aws-cdk-lib/aws-lambda'; new Function(this, id, props)
    - const { Function } = require('sst'); new Function(stack, id, props)
    - class Function {}; new Function(name)
    - isFunction(input)
  disguised:
    - globalThis['eval'](input)
    - globalThis['ev' + 'al'](input)
    - const run = eval; run(input)
    - const Make = Function; new Make(input)()
    - const { Function } = globalThis; new Function(input)()
    - vm.runInNewContext(input)
    - import { Script } from 'node:vm'
    - (() => {}).constructor(input)()
    - import('data:text/javascript,' + input)
  honest:
    - JSON.parse(input)
    - OPERATIONS[name](Number(left), Number(right))
    - if (handler instanceof Function) handler()
    - 'const table: Record<string, Function> = {}'
    - throw new Error('Cannot evaluate ' + value.constructor.name)
