id: unsafe-deserialisation
language: javascript
category: security_vulnerability
severity: critical
confidence: 90
in_tests: ignored
message: Data is read with a decoder that runs code
note: >-
  This decoder revives functions. A payload that holds one which calls itself runs with the
  program's rights as soon as it is read.
suggestion: Read the data with JSON.parse and validate its shape.
prefilter: node-serialize|funcster
rule:
  kind: call_expression
  all:
    - has: { field: function, regex: \b(unserialize|deepDeserialize)$ }
    - has: { field: arguments, has: { nthChild: 1, not: { kind: string } } }
disguises:
  any: [{ kind: identifier }, { kind: property_identifier }, { kind: string_fragment }]
  regex: ^(unserialize|deepDeserialize|eval|Function)$
examples:
  match:
    - const codec = require('node-serialize'); codec.unserialize(request.cookies.profile)
  no_match:
    - const codec = require('node-serialize'); codec.serialize(profile)
    - import { unserialize } from 'php-serialize'; unserialize(session)
  disguised:
    - codec['unserialize'](cookie)
    - eval('(' + cookie + ')')
  honest:
    - JSON.parse(cookie)
