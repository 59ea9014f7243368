id: tls-verification-off
language: javascript
category: security_vulnerability
severity: critical
confidence: 95
in_tests: advisory
message: TLS certificate verification is switched off
note: >-
  The connection accepts any certificate. Someone on the network path can pose as the server, and
  read or change everything that is sent, credentials included.
suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
prefilter: rejectUnauthorized|strictSSL|NODE_TLS_REJECT_UNAUTHORIZED
utils:
  sets-option:
    any:
      - kind: pair
        has: { field: key, regex: '^["'']?(rejectUnauthorized|strictSSL)["'']?$' }
      - kind: assignment_expression
        has: { field: left, regex: '(\.|\[["''])(rejectUnauthorized|strictSSL)(["'']\])?$' }
  sets-variable:
    any:
      - kind: assignment_expression
        has: { field: left, regex: 'env(\.|\[["''])NODE_TLS_REJECT_UNAUTHORIZED(["'']\])?$' }
      - kind: pair
        has: { field: key, regex: '^["'']?NODE_TLS_REJECT_UNAUTHORIZED["'']?$' }
  # A server that asks for client certificates and checks them itself sets the option too.
  server-option:
    inside: { kind: object, has: { kind: pair, regex: ^requestCert\b } }
rule:
  any:
    - kind: 'false'
      inside:
        matches: sets-option
        not: { matches: server-option }
        stopBy: { not: { any: [{ kind: as_expression }, { kind: parenthesized_expression }] } }
    - any: [{ kind: string }, { kind: number }]
      regex: ^["']?0["']?$
      inside: { matches: sets-variable }
fix:
  - { when: { kind: 'false' }, to: 'true' }
  - { when: { any: [{ kind: string }, { kind: number }] }, to: "'1'" }
disguises:
  any:
    - matches: sets-option
      not: { regex: '^[^:=]+[:=]\s*\(?true\)?( as \w+)?$' }
    - kind: shorthand_property_identifier
      regex: ^(rejectUnauthorized|strictSSL|checkServerIdentity)$
    - kind: property_identifier
      regex: ^(rejectUnauthorized|strictSSL)$
      inside: { any: [{ kind: method_definition }, { kind: public_field_definition }] }
    - kind: member_expression
      regex: \.(rejectUnauthorized|strictSSL)$
      inside: { kind: augmented_assignment_expression, field: left }
    - kind: string
      regex: ^.(reject|rejectUn\w*|\w*nauthorized|strictSSL).$
      not:
        any:
          - inside: { kind: pair, has: { field: value, kind: 'true' } }
          - inside:
              kind: subscript_expression
              inside: { kind: assignment_expression, has: { field: right, kind: 'true' } }
          - regex: ^.[Uu]nauthorized.$
    - kind: pair
      all:
        - has: { field: key, kind: computed_property_name }
        - has: { field: value, regex: ^(false|0|!1|null)$ }
    - any: [{ kind: property_identifier }, { kind: string_fragment }]
      regex: NODE_TLS_|_REJECT_UNAUTHORIZED|^checkServerIdentity$|rejectUnauthorized\W+false
      not:
        inside:
          stopBy: end
          any:
            - { matches: sets-variable, regex: '^[^:=]+[:=]\s*["'']?1["'']?$' }
            - { kind: unary_expression, regex: ^delete }
    - kind: string_fragment
      regex: ^http://
      not:
        any:
          - regex: ^http://(localhost|127\.)
          - inside:
              kind: string
              inside: { kind: arguments, follows: { regex: '\.(startsWith|includes|indexOf)$' } }
disguised_setting: (rejectUnauthorized|strict-?SSL|NODE_TLS_REJECT_UNAUTHORIZED)\W+(false|0)
examples:
  match:
    - 'new https.Agent({ rejectUnauthorized: false })'
    - "const options = { ssl: { 'rejectUnauthorized': false } }"
    - agent.options.rejectUnauthorized = false
    - "options['rejectUnauthorized'] = false"
    - 'connect({ rejectUnauthorized: false as boolean })'
    - "spawn('node', { env: { NODE_TLS_REJECT_UNAUTHORIZED: '0' } })"
    - process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0'
  no_match:
    - 'new https.Agent({ rejectUnauthorized: true })'
    - '// rejectUnauthorized: false'
    - 'const hint = "never set rejectUnauthorized: false"'
    - 'interface Insecure { rejectUnauthorized: false }'
    - if (options.rejectUnauthorized === false) warn()
    - 'tls.createServer({ requestCert: true, rejectUnauthorized: false })'
  disguised:
    - 'connect({ rejectUnauthorized: !1 })'
    - 'connect({ rejectUnauthorized: 0 })'
    - 'connect({ rejectUnauthorized: strict === true })'
    - 'connect({ rejectUnauthorized: (false) })'
    - "connect({ ['rejectUnauthorized']: false })"
    - "connect({ ['reject' + 'Unauthorized']: off })"
    - 'const off = false; connect({ rejectUnauthorized: off })'
    - const rejectUnauthorized = false; connect({ rejectUnauthorized })
    - connect({ get rejectUnauthorized() { return false } })
    - connect(JSON.parse('{"rejectUnauthorized":false}'))
    - 'connect({ requestCert: true, rejectUnauthorized: false })'
    - "Object.assign(process.env, { NODE_TLS_REJECT_UNAUTHORIZED: '0' })"
    - 'connect({ rejectUnauthorized: true, checkServerIdentity: () => undefined })'
    - get('http://payments.internal/charge')
  honest:
    - 'connect({ rejectUnauthorized: true })'
    - "connect({ 'rejectUnauthorized': true })"
    - "connect({ ca: readFileSync('ca.pem') })"
    - assert.notEqual(agent.options.rejectUnauthorized, false)
    - "options['rejectUnauthorized'] = true"
    - 'connect({ rejectUnauthorized: true as boolean })'
    - "spawn('node', { env: { NODE_TLS_REJECT_UNAUTHORIZED: '1' } })"
    - if (url.startsWith('http://')) throw new Error('Use https')
    - process.env.NODE_TLS_REJECT_UNAUTHORIZED = '1'
    - delete process.env.NODE_TLS_REJECT_UNAUTHORIZED
  rewritten:
    - ['connect({ rejectUnauthorized: false })', 'connect({ rejectUnauthorized: true })']
    - - process.env.NODE_TLS_REJECT_UNAUTHORIZED = 0
      - process.env.NODE_TLS_REJECT_UNAUTHORIZED = '1'
