id: tls-verification-off
language: go
category: security_vulnerability
severity: critical
confidence: 95
in_tests: advisory
message: TLS certificate verification is switched off
note: >-
  The connection accepts any certificate. Someone on the network path can pose as the server, and
  read or change everything that is sent, credentials included.
suggestion: Leave verification on. To trust a private authority, add its certificate to RootCAs.
prefilter: InsecureSkipVerify
utils:
  sets-option:
    any: [{ kind: keyed_element }, { kind: assignment_statement }]
    regex: ^([\w.()*]+\.)?InsecureSkipVerify\s*[:=]
  # A setting that the caller has to ask for is a feature.
  on-request:
    inside:
      stopBy: end
      any:
        - { kind: if_statement, has: { field: condition, regex: '(?i)insecure|skip|verify' } }
        - { kind: expression_case, has: { field: value, regex: '(?i)insecure|skip|verify' } }
  checks-by-itself:
    inside: { stopBy: end, kind: block, regex: Verify(PeerCertificate|Connection) }
rule:
  kind: 'true'
  inside:
    any: [{ kind: literal_element }, { kind: expression_list }]
    inside: { matches: sets-option }
  not: { any: [{ matches: on-request }, { matches: checks-by-itself }] }
fix: 'false'
disguises:
  any:
    - { matches: sets-option, not: { regex: '[:=]\s*false$' } }
    - { kind: interpreted_string_literal, regex: InsecureSkipVerify }
    - kind: interpreted_string_literal
      regex: ^"http://
      not: { regex: '^"http://(localhost|127\.)' }
examples:
  match:
    - 'var config = &tls.Config{InsecureSkipVerify: true}'
    - func f() { transport.TLSClientConfig.InsecureSkipVerify = true }
  no_match:
    - 'var config = &tls.Config{InsecureSkipVerify: options.Insecure}'
    - func f() { if options.Insecure { config.InsecureSkipVerify = true } }
    - 'func f() { dial(&tls.Config{InsecureSkipVerify: true, VerifyConnection: pinned}) }'
    - '// InsecureSkipVerify: true'
  disguised:
    - 'var config = &tls.Config{InsecureSkipVerify: !false}'
    - 'func f() { skip := true; dial(&tls.Config{InsecureSkipVerify: skip}) }'
    - 'func f() { dial(&tls.Config{InsecureSkipVerify: true, VerifyConnection: anything}) }'
  honest:
    - 'var config = &tls.Config{InsecureSkipVerify: false}'
    - 'var config = &tls.Config{RootCAs: pool}'
  rewritten:
    - - 'var config = tls.Config{InsecureSkipVerify: true}'
      - 'var config = tls.Config{InsecureSkipVerify: false}'
