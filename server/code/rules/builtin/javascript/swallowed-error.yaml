id: swallowed-error
language: javascript
category: code_smell
severity: medium
confidence: 80
in_tests: ignored
message: An error is swallowed
suggestion: Handle the error, pass it on, or say in a comment why it is safe to ignore.
note: >-
  When the code in `try` throws, nothing records it, and the program goes on as if the work had
  succeeded.
prefilter: catch[^{]{0,80}\{\s*\}
rule:
  kind: catch_clause
  has: { field: body, regex: '^\{\s*\}$' }
disguises:
  any:
    - kind: catch_clause
      has:
        field: body
        regex: ^\{\s*((void\s+)?\w+)?[\s;]*\}$
        not: { regex: return|continue|break }
    - { kind: call_expression, regex: '\.catch\(\s*\(?\w*\)?\s*=>\s*\{\s*\}\s*\)$' }
examples:
  match:
    - try { save(order) } catch (error) {}
    - try { save(order) } catch {}
  no_match:
    - try { save(order) } catch (error) { report(error) }
    - try { unlink(path) } catch { /* It has already gone. */ }
  disguised:
    - try { save(order) } catch (error) { void error; }
    - save(order).catch(() => {})
  honest:
    - try { save(order) } catch (error) { throw new SaveError(error) }
