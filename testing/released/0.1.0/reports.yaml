imported:
  run:
    id: a562b8259f2f
    state: awaiting_approval
    branch: feat/refunds
    commit: 9f3c2ab
    fix_branch: null
    fix_commit: null
    base: null
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: value
        reason: null
        status: completed
    warnings:
      - Commit 9f3c2ab is not in this repository, so this imported review can be read but not fixed. Fetch that commit, or review the branch again.
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-value-007
      status: completed
      created: 2026-03-02T09:15:00Z
      updated: 2026-03-02T09:16:10Z
      branch: feat/refunds
      commit: 9f3c2ab
      review_type: value
      version: 1.0.0
      pr_number: 18
      reviewer_agent: value-reviewer
      reviewer_model: some-model
      generated_tasks:
        - TASK-140
      subject: Review the refund flow
      activeForm: Reviewing the refund flow
      title: Refund flow
      summary: A refund can be paid twice.
      metrics:
        files_reviewed: 3
        review_duration_seconds: 70
        risk_level: raised
      files:
        - src/refund.ts
        - src/fees.ts
        - src/order.ts
      recommendations: 1. Fix F-001 before merging.
      type: review
      findings_count: 2
      p0_count: 1
      p1_count: 0
      p2_count: 1
      findings:
        - id: F-001
          priority: P0
          confidence: 92
          category: business_logic_error
          file: src/refund.ts
          lines:
            - 12
            - 20
          title: A refund can be paid twice
          description: "`refund()` reads the order's state before it takes the lock."
          suggestion: |-
            Do both in one transaction:
            - take the lock
            - read the state
          generated_task: TASK-140
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - value-reviewer
        - id: F-002
          priority: P2
          confidence: 81
          category: code_smell
          file: src/fees.ts
          lines:
            - 4
            - 4
          title: The fee is a magic number
          description: The fee of 30 cents has no name.
          suggestion: Name it.
          generated_task: null
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - value-reviewer
      filtered_findings: []
  tasks:
    - id: TASK-140
      subject: "Fix business_logic_error: A refund can be paid twice"
      description: |-
        `refund()` reads the order's state before it takes the lock.

        Suggestion: Do both in one transaction:
        - take the lock
        - read the state
      activeForm: Fixing business_logic_error in src/refund.ts
      status: pending
  attempts: []
  files:
    - path: src/fees.ts
      status: reviewed
      reason: null
    - path: src/order.ts
      status: reviewed
      reason: null
    - path: src/refund.ts
      status: reviewed
      reason: null
byModel:
  run:
    id: ce14935c3182
    state: awaiting_approval
    branch: feat/price
    commit: 45dbb58616b0a280e6724503d9a1a08baaaeb60c
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 4
      inputTokens: 6648
      cachedTokens: 0
      outputTokens: 301
      costUsd: 0.032612
  reviews:
    - id: REVIEW-test-001
      status: completed
      created: 2026-12-29T03:26:50Z
      updated: 2026-12-29T03:26:50Z
      branch: feat/price
      commit: 45dbb58
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: claude-opus-5-5
      generated_tasks: []
      subject: Test coverage review for feat/price
      activeForm: Reviewing test coverage for feat/price
      title: "Test coverage review: feat/price"
      summary: claude-opus-5-5 and the built-in analysers reviewed 1 file (2 changed lines). There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 1.1
      files:
        - src/price.js
      recommendations: "1. **Not measured**: add a coverage report to see which changed lines no test runs."
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-008
      status: completed
      created: 2026-12-29T03:26:50Z
      updated: 2026-12-29T03:26:50Z
      branch: feat/price
      commit: 45dbb58
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: claude-opus-5-5
      generated_tasks:
        - TASK-141
      subject: Business value review for feat/price
      activeForm: Reviewing business value for feat/price
      title: "Business value review: feat/price"
      summary: "claude-opus-5-5 and the built-in analysers reviewed 1 file (2 changed lines). 1 finding (1 P1), blocking: The gross price is only the tax (`src/price.js:1`). Set aside: 1 below the severity threshold, 1 refuted by the verifier and 1 not grounded in the code."
      metrics:
        files_reviewed: 1
        review_duration_seconds: 1.1
      files:
        - src/price.js
      recommendations: "1. **Before merging**: The gross price is only the tax (`src/price.js:1`). Compute the right one."
      type: review
      findings_count: 2
      p0_count: 0
      p1_count: 1
      p2_count: 0
      findings:
        - id: F-001
          priority: P1
          confidence: 90
          category: business_logic_error
          file: src/price.js
          lines:
            - 1
            - 1
          title: The gross price is only the tax
          description: The code computes the wrong result.
          suggestion: Compute the right one.
          generated_task: TASK-141
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - claude-opus-5-5
        - id: F-002
          priority: P3
          confidence: 85
          category: code_smell
          file: src/price.js
          lines:
            - 2
            - 2
          title: Name the number 100.
          description: "lint reports magic-number here: Name the number 100."
          suggestion: Change the code so that it satisfies magic-number.
          generated_task: null
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - lint/magic-number
      filtered_findings:
        - id: F-003
          priority: P1
          confidence: 90
          category: business_logic_error
          file: src/price.js
          lines: null
          title: A coupon counts twice
          description: The code computes the wrong result.
          suggestion: Compute the right one.
          generated_task: null
          traces: []
          status: filtered
          status_reason: "src/price.js does not hold: applyDiscount(order, coupon);"
          lifecycle: new
          raised_by:
            - claude-opus-5-5
        - id: F-004
          priority: P1
          confidence: 90
          category: code_smell
          file: src/price.js
          lines:
            - 2
            - 2
          title: Cents are rounded
          description: The code computes the wrong result.
          suggestion: Compute the right one.
          generated_task: null
          traces: []
          status: filtered
          status_reason: "claude-opus-5-5: The script says refuted."
          lifecycle: new
          raised_by:
            - claude-opus-5-5
            - lint/magic-number
  tasks:
    - id: TASK-141
      subject: "Fix business_logic_error: The gross price is only the tax"
      description: |-
        The code computes the wrong result.

        Suggestion: Compute the right one.
      activeForm: Fixing business_logic_error in src/price.js
      status: pending
  attempts: []
  files:
    - path: src/price.js
      status: reviewed
      reason: null
failed:
  run:
    id: 7ba293e58635
    state: failed
    branch: feat/failed
    commit: 0540eda2189df513586295951c8c1a0659bd1810
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: "The test review failed. 127.0.0.1:41141 rejected the request to claude-opus-5-5 (HTTP 400: Scripted error). Check the model's name and the account."
    superseded_by: null
    reviewers:
      - type: test
        reason: "127.0.0.1:41141 rejected the request to claude-opus-5-5 (HTTP 400: Scripted error). Check the model's name and the account."
        status: failed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 1
      inputTokens: 2142
      cachedTokens: 0
      outputTokens: 6
      costUsd: 0.008688
  reviews:
    - id: REVIEW-test-002
      status: pending
      created: 2026-12-29T03:26:51Z
      updated: 2026-12-29T03:26:51Z
      branch: feat/failed
      commit: 0540eda
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: claude-opus-5-5
      generated_tasks: []
      subject: Test coverage review for feat/failed
      activeForm: Reviewing test coverage for feat/failed
      title: "Test coverage review: feat/failed"
      summary: "This review did not finish, and covers 0 files (0 changed lines). 127.0.0.1:41141 rejected the request to claude-opus-5-5 (HTTP 400: Scripted error). Check the model's name and the account."
      metrics:
        files_reviewed: 0
        review_duration_seconds: 0.2
      files: []
      recommendations: |-
        1. **First**: retry this review. What it did not cover is unknown.
        2. **Not measured**: add a coverage report to see which changed lines no test runs.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-009
      status: completed
      created: 2026-12-29T03:26:51Z
      updated: 2026-12-29T03:26:51Z
      branch: feat/failed
      commit: 0540eda
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: claude-opus-5-5
      generated_tasks: []
      subject: Business value review for feat/failed
      activeForm: Reviewing business value for feat/failed
      title: "Business value review: feat/failed"
      summary: "claude-opus-5-5 and the built-in analysers reviewed 1 file (3 changed lines). 1 finding (1 P0), blocking: eval runs text that is not a literal (`src/rules.js:2`)."
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0.3
      files:
        - src/rules.js
      recommendations: "1. **Before merging**: eval runs text that is not a literal (`src/rules.js:2`). Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table."
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 90
          category: security_vulnerability
          file: src/rules.js
          lines:
            - 2
            - 2
          title: eval runs text that is not a literal
          description: "Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data."
          suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
          generated_task: null
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - eval-of-non-literal
      filtered_findings: []
  tasks: []
  attempts: []
  files:
    - path: src/rules.js
      status: skipped
      reason: "The test reviewer failed: 127.0.0.1:41141 rejected the request to claude-opus-5-5 (HTTP 400: Scripted error). Check the model's name and the account."
firstPush:
  run:
    id: "038404066912"
    state: superseded
    branch: feat/pay
    commit: 3456fd033ffcc8a75336aad0ba6de705c7b046dd
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: dfb28de388ec
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-003
      status: superseded
      created: 2026-12-29T03:26:58Z
      updated: 2026-12-29T03:27:00Z
      branch: feat/pay
      commit: 3456fd0
      review_type: test
      version: 2.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-144
      subject: Test coverage review for feat/pay
      activeForm: Reviewing test coverage for feat/pay
      title: "Test coverage review: feat/pay"
      summary: "The built-in analysers checked 5 files (23 changed lines); no model looked. 1 finding (1 P1), blocking: Focused test hides the rest of the suite (`test/sum.test.js:5`)."
      metrics:
        files_reviewed: 5
        review_duration_seconds: 0.6
      files:
        - src/agent.js
        - src/load.js
        - src/parse.js
        - src/save.js
        - test/sum.test.js
      recommendations: |-
        1. **Before merging**: Focused test hides the rest of the suite (`test/sum.test.js:5`). Remove the focus so that every test runs.
        2. **Not measured**: add a coverage report to see which changed lines no test runs.
        3. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 0
      p1_count: 1
      p2_count: 0
      findings:
        - id: F-001
          priority: P1
          confidence: 98
          category: test_smell
          file: test/sum.test.js
          lines:
            - 5
            - 5
          title: Focused test hides the rest of the suite
          description: With this focus in place the runner skips the other tests, so the suite passes when they would fail.
          suggestion: Remove the focus so that every test runs.
          generated_task: TASK-144
          traces: []
          status: resolved
          status_reason: No longer found at 9ad8cbf
          lifecycle: new
          raised_by:
            - focused-test
      filtered_findings: []
    - id: REVIEW-value-010
      status: superseded
      created: 2026-12-29T03:26:59Z
      updated: 2026-12-29T03:27:00Z
      branch: feat/pay
      commit: 3456fd0
      review_type: value
      version: 2.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-142
        - TASK-143
      subject: Business value review for feat/pay
      activeForm: Reviewing business value for feat/pay
      title: "Business value review: feat/pay"
      summary: "The built-in analysers checked 5 files (23 changed lines); no model looked. 4 findings (2 P0, 2 P2), 2 blocking. The most serious: TLS certificate verification is switched off (`src/agent.js:3`)."
      metrics:
        files_reviewed: 5
        review_duration_seconds: 0.6
      files:
        - src/agent.js
        - src/load.js
        - src/parse.js
        - src/save.js
        - test/sum.test.js
      recommendations: |-
        1. **Before merging**: TLS certificate verification is switched off (`src/agent.js:3`). Leave verification on. To trust a private authority, pass its certificate as `ca`.
        2. **Before merging**: eval runs text that is not a literal (`src/parse.js:2`). Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
        3. **Follow-up**: An error is swallowed (`src/load.js:4`) and 1 more place. Handle the error, pass it on, or say in a comment why it is safe to ignore.
        4. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 4
      p0_count: 2
      p1_count: 0
      p2_count: 2
      findings:
        - id: F-001
          priority: P0
          confidence: 95
          category: security_vulnerability
          file: src/agent.js
          lines:
            - 3
            - 3
          title: TLS certificate verification is switched off
          description: The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.
          suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
          generated_task: TASK-142
          traces: []
          status: resolved
          status_reason: No longer found at 9ad8cbf
          lifecycle: new
          raised_by:
            - tls-verification-off
        - id: F-002
          priority: P0
          confidence: 90
          category: security_vulnerability
          file: src/parse.js
          lines:
            - 2
            - 2
          title: eval runs text that is not a literal
          description: "Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data."
          suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
          generated_task: TASK-143
          traces: []
          status: dismissed
          status_reason: Only our own text is parsed.
          lifecycle: new
          raised_by:
            - eval-of-non-literal
        - id: F-003
          priority: P2
          confidence: 80
          category: code_smell
          file: src/load.js
          lines:
            - 4
            - 4
          title: An error is swallowed
          description: When the code in `try` throws, nothing records it, and the program goes on as if the work had succeeded.
          suggestion: Handle the error, pass it on, or say in a comment why it is safe to ignore.
          generated_task: null
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - swallowed-error
        - id: F-004
          priority: P2
          confidence: 80
          category: code_smell
          file: src/save.js
          lines:
            - 4
            - 4
          title: An error is swallowed
          description: When the code in `try` throws, nothing records it, and the program goes on as if the work had succeeded.
          suggestion: Handle the error, pass it on, or say in a comment why it is safe to ignore.
          generated_task: null
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - swallowed-error
      filtered_findings: []
  tasks:
    - id: TASK-142
      subject: "Fix security_vulnerability: TLS certificate verification is switched off"
      description: |-
        The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.

        Suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
      activeForm: Fixing security_vulnerability in src/agent.js
      status: completed
    - id: TASK-143
      subject: "Fix security_vulnerability: eval runs text that is not a literal"
      description: |-
        Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data.

        Suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
      activeForm: Fixing security_vulnerability in src/parse.js
      status: cancelled
    - id: TASK-144
      subject: "Fix test_smell: Focused test hides the rest of the suite"
      description: |-
        With this focus in place the runner skips the other tests, so the suite passes when they would fail.

        Suggestion: Remove the focus so that every test runs.
      activeForm: Fixing test_smell in test/sum.test.js
      status: completed
  attempts: []
  files:
    - path: src/agent.js
      status: reviewed
      reason: null
    - path: src/load.js
      status: reviewed
      reason: null
    - path: src/parse.js
      status: reviewed
      reason: null
    - path: src/save.js
      status: reviewed
      reason: null
    - path: test/sum.test.js
      status: reviewed
      reason: null
secondPush:
  run:
    id: dfb28de388ec
    state: complete
    branch: feat/pay
    commit: 9ad8cbfd04374c74101a17702c26512239eb28c6
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: 856884d5f49c
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-004
      status: superseded
      created: 2026-12-29T03:27:00Z
      updated: 2026-12-29T03:27:01Z
      branch: feat/pay
      commit: 9ad8cbf
      review_type: test
      version: 2.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for feat/pay
      activeForm: Reviewing test coverage for feat/pay
      title: "Test coverage review: feat/pay"
      summary: The built-in analysers checked 5 files (23 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 5
        review_duration_seconds: 0
      files:
        - src/agent.js
        - src/load.js
        - src/parse.js
        - src/save.js
        - test/sum.test.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-011
      status: superseded
      created: 2026-12-29T03:27:00Z
      updated: 2026-12-29T03:27:01Z
      branch: feat/pay
      commit: 9ad8cbf
      review_type: value
      version: 2.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Business value review for feat/pay
      activeForm: Reviewing business value for feat/pay
      title: "Business value review: feat/pay"
      summary: "The built-in analysers checked 5 files (23 changed lines); no model looked. 2 findings (2 P2), none blocking. The most serious: An error is swallowed (`src/load.js:4`). Set aside: 1 dismissed earlier."
      metrics:
        files_reviewed: 5
        review_duration_seconds: 0
      files:
        - src/agent.js
        - src/load.js
        - src/parse.js
        - src/save.js
        - test/sum.test.js
      recommendations: |-
        1. **Follow-up**: An error is swallowed (`src/load.js:4`) and 1 more place. Handle the error, pass it on, or say in a comment why it is safe to ignore.
        2. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 3
      p0_count: 1
      p1_count: 0
      p2_count: 2
      findings:
        - id: F-001
          priority: P0
          confidence: 90
          category: security_vulnerability
          file: src/parse.js
          lines:
            - 2
            - 2
          title: eval runs text that is not a literal
          description: "Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data."
          suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
          generated_task: null
          traces: []
          status: dismissed
          status_reason: Only our own text is parsed.
          lifecycle: ongoing
          raised_by:
            - eval-of-non-literal
        - id: F-002
          priority: P2
          confidence: 80
          category: code_smell
          file: src/load.js
          lines:
            - 4
            - 4
          title: An error is swallowed
          description: When the code in `try` throws, nothing records it, and the program goes on as if the work had succeeded.
          suggestion: Handle the error, pass it on, or say in a comment why it is safe to ignore.
          generated_task: null
          traces: []
          status: open
          status_reason: null
          lifecycle: ongoing
          raised_by:
            - swallowed-error
        - id: F-003
          priority: P2
          confidence: 80
          category: code_smell
          file: src/save.js
          lines:
            - 4
            - 4
          title: An error is swallowed
          description: When the code in `try` throws, nothing records it, and the program goes on as if the work had succeeded.
          suggestion: Handle the error, pass it on, or say in a comment why it is safe to ignore.
          generated_task: null
          traces: []
          status: open
          status_reason: null
          lifecycle: ongoing
          raised_by:
            - swallowed-error
      filtered_findings: []
  tasks: []
  attempts: []
  files:
    - path: src/agent.js
      status: reviewed
      reason: null
    - path: src/load.js
      status: reviewed
      reason: null
    - path: src/parse.js
      status: reviewed
      reason: null
    - path: src/save.js
      status: reviewed
      reason: null
    - path: test/sum.test.js
      status: reviewed
      reason: null
thirdPush:
  run:
    id: 856884d5f49c
    state: awaiting_approval
    branch: feat/pay
    commit: 3ee7da7dfa9dd398f225da94fed0b819773fa530
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-005
      status: completed
      created: 2026-12-29T03:27:01Z
      updated: 2026-12-29T03:27:01Z
      branch: feat/pay
      commit: 3ee7da7
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for feat/pay
      activeForm: Reviewing test coverage for feat/pay
      title: "Test coverage review: feat/pay"
      summary: The built-in analysers checked 5 files (23 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 5
        review_duration_seconds: 0
      files:
        - src/agent.js
        - src/load.js
        - src/parse.js
        - src/save.js
        - test/sum.test.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-012
      status: completed
      created: 2026-12-29T03:27:01Z
      updated: 2026-12-29T03:27:02Z
      branch: feat/pay
      commit: 3ee7da7
      review_type: value
      version: 1.2.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-145
        - TASK-147
        - TASK-146
      subject: Business value review for feat/pay
      activeForm: Reviewing business value for feat/pay
      title: "Business value review: feat/pay"
      summary: "The built-in analysers checked 5 files (23 changed lines); no model looked. 3 findings (1 P0, 2 P2), 1 blocking. The most serious: TLS certificate verification is switched off (`src/agent.js:3`). Set aside: 1 dismissed earlier."
      metrics:
        files_reviewed: 5
        review_duration_seconds: 0
      files:
        - src/agent.js
        - src/load.js
        - src/parse.js
        - src/save.js
        - test/sum.test.js
      recommendations: |-
        1. **Before merging**: TLS certificate verification is switched off (`src/agent.js:3`). Leave verification on. To trust a private authority, pass its certificate as `ca`.
        2. **Follow-up**: An error is swallowed (`src/load.js:4`) and 1 more place. Handle the error, pass it on, or say in a comment why it is safe to ignore.
        3. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 4
      p0_count: 3
      p1_count: 0
      p2_count: 1
      findings:
        - id: F-001
          priority: P0
          confidence: 95
          category: security_vulnerability
          file: src/agent.js
          lines:
            - 3
            - 3
          title: TLS certificate verification is switched off
          description: The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.
          suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
          generated_task: TASK-145
          traces: []
          status: open
          status_reason: null
          lifecycle: regressed
          raised_by:
            - tls-verification-off
        - id: F-002
          priority: P0
          confidence: 90
          category: security_vulnerability
          file: src/parse.js
          lines:
            - 2
            - 2
          title: eval runs text that is not a literal
          description: "Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data."
          suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
          generated_task: null
          traces: []
          status: dismissed
          status_reason: Only our own text is parsed.
          lifecycle: ongoing
          raised_by:
            - eval-of-non-literal
        - id: F-003
          priority: P2
          confidence: 80
          category: code_smell
          file: src/load.js
          lines:
            - 4
            - 4
          title: An error is swallowed
          description: When the code in `try` throws, nothing records it, and the program goes on as if the work had succeeded.
          suggestion: Handle the error, pass it on, or say in a comment why it is safe to ignore.
          generated_task: TASK-147
          traces: []
          status: open
          status_reason: null
          lifecycle: ongoing
          raised_by:
            - swallowed-error
        - id: F-004
          priority: P0
          confidence: 80
          category: code_smell
          file: src/save.js
          lines:
            - 4
            - 4
          title: An error is swallowed
          description: When the code in `try` throws, nothing records it, and the program goes on as if the work had succeeded.
          suggestion: Handle the error, pass it on, or say in a comment why it is safe to ignore.
          generated_task: TASK-146
          traces: []
          status: open
          status_reason: null
          lifecycle: ongoing
          raised_by:
            - swallowed-error
      filtered_findings: []
  tasks:
    - id: TASK-145
      subject: "Fix security_vulnerability: TLS certificate verification is switched off"
      description: |-
        The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.

        Suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
      activeForm: Fixing security_vulnerability in src/agent.js
      status: pending
    - id: TASK-146
      subject: "Fix code_smell: An error is swallowed"
      description: |-
        When the code in `try` throws, nothing records it, and the program goes on as if the work had succeeded.

        Suggestion: Handle the error, pass it on, or say in a comment why it is safe to ignore.
      activeForm: Fixing code_smell in src/save.js
      status: pending
    - id: TASK-147
      subject: "Fix code_smell: An error is swallowed"
      description: |-
        When the code in `try` throws, nothing records it, and the program goes on as if the work had succeeded.

        Suggestion: Handle the error, pass it on, or say in a comment why it is safe to ignore.
      activeForm: Fixing code_smell in src/load.js
      status: pending
  attempts: []
  files:
    - path: src/agent.js
      status: reviewed
      reason: null
    - path: src/load.js
      status: reviewed
      reason: null
    - path: src/parse.js
      status: reviewed
      reason: null
    - path: src/save.js
      status: reviewed
      reason: null
    - path: test/sum.test.js
      status: reviewed
      reason: null
otherBranch:
  run:
    id: 4749aa289351
    state: complete
    branch: feat/copy
    commit: b857c4e03e52ea1e673fa28a2a07fce2874fd13e
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-006
      status: completed
      created: 2026-12-29T03:27:02Z
      updated: 2026-12-29T03:27:02Z
      branch: feat/copy
      commit: b857c4e
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for feat/copy
      activeForm: Reviewing test coverage for feat/copy
      title: "Test coverage review: feat/copy"
      summary: The built-in analysers checked 1 file (3 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/parse.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-013
      status: completed
      created: 2026-12-29T03:27:02Z
      updated: 2026-12-29T03:27:02Z
      branch: feat/copy
      commit: b857c4e
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Business value review for feat/copy
      activeForm: Reviewing business value for feat/copy
      title: "Business value review: feat/copy"
      summary: "The built-in analysers checked 1 file (3 changed lines); no model looked. There is nothing to report. Set aside: 1 dismissed earlier."
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/parse.js
      recommendations: "1. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that."
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 90
          category: security_vulnerability
          file: src/parse.js
          lines:
            - 2
            - 2
          title: eval runs text that is not a literal
          description: "Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data."
          suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
          generated_task: null
          traces: []
          status: dismissed
          status_reason: Only our own text is parsed.
          lifecycle: ongoing
          raised_by:
            - eval-of-non-literal
      filtered_findings: []
  tasks: []
  attempts: []
  files:
    - path: src/parse.js
      status: reviewed
      reason: null
otherRepository:
  run:
    id: 508136c29aeb
    state: awaiting_approval
    branch: feat/pay
    commit: 13a5065390fce5fde6211a557fc464abb81cc35a
    fix_branch: null
    fix_commit: null
    base: 9be737a02e69638bd31a61ee007d8e6ec8292f11
    repository: /tmp/fixpoint-released/blog
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-001
      status: completed
      created: 2026-12-29T03:27:03Z
      updated: 2026-12-29T03:27:03Z
      branch: feat/pay
      commit: 13a5065
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for feat/pay
      activeForm: Reviewing test coverage for feat/pay
      title: "Test coverage review: feat/pay"
      summary: The built-in analysers checked 1 file (3 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/parse.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-001
      status: completed
      created: 2026-12-29T03:27:03Z
      updated: 2026-12-29T03:27:03Z
      branch: feat/pay
      commit: 13a5065
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-101
      subject: Business value review for feat/pay
      activeForm: Reviewing business value for feat/pay
      title: "Business value review: feat/pay"
      summary: "The built-in analysers checked 1 file (3 changed lines); no model looked. 1 finding (1 P0), blocking: eval runs text that is not a literal (`src/parse.js:2`)."
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/parse.js
      recommendations: |-
        1. **Before merging**: eval runs text that is not a literal (`src/parse.js:2`). Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
        2. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 90
          category: security_vulnerability
          file: src/parse.js
          lines:
            - 2
            - 2
          title: eval runs text that is not a literal
          description: "Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data."
          suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
          generated_task: TASK-101
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - eval-of-non-literal
      filtered_findings: []
  tasks:
    - id: TASK-101
      subject: "Fix security_vulnerability: eval runs text that is not a literal"
      description: |-
        Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data.

        Suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
      activeForm: Fixing security_vulnerability in src/parse.js
      status: pending
  attempts: []
  files:
    - path: src/parse.js
      status: reviewed
      reason: null
waiting:
  run:
    id: 975ee5ff7d80
    state: awaiting_approval
    branch: feat/waiting
    commit: 142d32d6419c196475777b581f572b80f57c0821
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-007
      status: completed
      created: 2026-12-29T03:27:04Z
      updated: 2026-12-29T03:27:04Z
      branch: feat/waiting
      commit: 142d32d
      review_type: test
      version: 1.0.0
      pr_number: 42
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for feat/waiting
      activeForm: Reviewing test coverage for feat/waiting
      title: "Test coverage review: feat/waiting"
      summary: The built-in analysers checked 1 file (3 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/agent.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-014
      status: completed
      created: 2026-12-29T03:27:04Z
      updated: 2026-12-29T03:27:04Z
      branch: feat/waiting
      commit: 142d32d
      review_type: value
      version: 1.0.0
      pr_number: 42
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-148
      subject: Business value review for feat/waiting
      activeForm: Reviewing business value for feat/waiting
      title: "Business value review: feat/waiting"
      summary: "The built-in analysers checked 1 file (3 changed lines); no model looked. 1 finding (1 P0), blocking: TLS certificate verification is switched off (`src/agent.js:3`)."
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/agent.js
      recommendations: |-
        1. **Before merging**: TLS certificate verification is switched off (`src/agent.js:3`). Leave verification on. To trust a private authority, pass its certificate as `ca`.
        2. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 95
          category: security_vulnerability
          file: src/agent.js
          lines:
            - 3
            - 3
          title: TLS certificate verification is switched off
          description: The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.
          suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
          generated_task: TASK-148
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - tls-verification-off
      filtered_findings: []
  tasks:
    - id: TASK-148
      subject: "Fix security_vulnerability: TLS certificate verification is switched off"
      description: |-
        The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.

        Suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
      activeForm: Fixing security_vulnerability in src/agent.js
      status: pending
  attempts: []
  files:
    - path: src/agent.js
      status: reviewed
      reason: null
ready:
  run:
    id: eeffca973d42
    state: ready_to_apply
    branch: feat/ready
    commit: fa4cd12752a5656ce3c46d31698c80c4d600f081
    fix_branch: fixpoint/feat-ready-eeffca973d42
    fix_commit: 863e02f3a0ed34f73444daf256c6872b35f39f91
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-008
      status: completed
      created: 2026-12-29T03:27:04Z
      updated: 2026-12-29T03:27:04Z
      branch: feat/ready
      commit: fa4cd12
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-150
      subject: Test coverage review for feat/ready
      activeForm: Reviewing test coverage for feat/ready
      title: "Test coverage review: feat/ready"
      summary: "The built-in analysers checked 2 files (10 changed lines); no model looked. 1 finding (1 P1), blocking: Focused test hides the rest of the suite (`test/sum.test.js:5`)."
      metrics:
        files_reviewed: 2
        review_duration_seconds: 0
      files:
        - src/agent.js
        - test/sum.test.js
      recommendations: |-
        1. **Before merging**: Focused test hides the rest of the suite (`test/sum.test.js:5`). Remove the focus so that every test runs.
        2. **Not measured**: add a coverage report to see which changed lines no test runs.
        3. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 0
      p1_count: 1
      p2_count: 0
      findings:
        - id: F-001
          priority: P1
          confidence: 98
          category: test_smell
          file: test/sum.test.js
          lines:
            - 5
            - 5
          title: Focused test hides the rest of the suite
          description: With this focus in place the runner skips the other tests, so the suite passes when they would fail.
          suggestion: Remove the focus so that every test runs.
          generated_task: TASK-150
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - focused-test
      filtered_findings: []
    - id: REVIEW-value-015
      status: completed
      created: 2026-12-29T03:27:04Z
      updated: 2026-12-29T03:27:04Z
      branch: feat/ready
      commit: fa4cd12
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-149
      subject: Business value review for feat/ready
      activeForm: Reviewing business value for feat/ready
      title: "Business value review: feat/ready"
      summary: "The built-in analysers checked 2 files (10 changed lines); no model looked. 1 finding (1 P0), blocking: TLS certificate verification is switched off (`src/agent.js:3`)."
      metrics:
        files_reviewed: 2
        review_duration_seconds: 0
      files:
        - src/agent.js
        - test/sum.test.js
      recommendations: |-
        1. **Before merging**: TLS certificate verification is switched off (`src/agent.js:3`). Leave verification on. To trust a private authority, pass its certificate as `ca`.
        2. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 95
          category: security_vulnerability
          file: src/agent.js
          lines:
            - 3
            - 3
          title: TLS certificate verification is switched off
          description: The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.
          suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
          generated_task: TASK-149
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - tls-verification-off
      filtered_findings: []
  tasks:
    - id: TASK-149
      subject: "Fix security_vulnerability: TLS certificate verification is switched off"
      description: |-
        The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.

        Suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
      activeForm: Fixing security_vulnerability in src/agent.js
      status: in_progress
    - id: TASK-150
      subject: "Fix test_smell: Focused test hides the rest of the suite"
      description: |-
        With this focus in place the runner skips the other tests, so the suite passes when they would fail.

        Suggestion: Remove the focus so that every test runs.
      activeForm: Fixing test_smell in test/sum.test.js
      status: in_progress
  attempts:
    - number: 1
      outcome: accepted
      reasons: []
      proof:
        gates:
          - name: patch
            status: passed
            summary: No new syntax error in 1 file.
            evidence: []
          - name: scope
            status: passed
            summary: 2 of 10 files and 4 of 500 lines.
            evidence:
              - text: |-
                  src/agent.js +1 -1
                  test/sum.test.js +1 -1
                label: Changed by all fixes together
          - name: no_cheating
            status: passed
            summary: Found no weakened test or check, no suppression and no gutted code.
            evidence: []
          - name: checks
            status: passed
            summary: 1 check passed before the fix and after it.
            evidence:
              - text: |
                  TAP version 13
                  # Subtest: adds
                  ok 1 - adds
                    ---
                    duration_ms: 2.297239
                    ...
                  # 'only' and 'runOnly' require the --test-only command-line option.
                  1..1
                  # tests 1
                  # suites 0
                  # pass 1
                  # fail 0
                  # cancelled 0
                  # skipped 0
                  # todo 0
                  # duration_ms 209.377587
                label: "Before the fix: `node --test` exited with status 0"
              - text: |
                  TAP version 13
                  # Subtest: adds
                  ok 1 - adds
                    ---
                    duration_ms: 3.291324
                    ...
                  1..1
                  # tests 1
                  # suites 0
                  # pass 1
                  # fail 0
                  # cancelled 0
                  # skipped 0
                  # todo 0
                  # duration_ms 223.000052
                label: "After the fix: `node --test` exited with status 0"
          - name: red_green
            status: not_run
            summary: "TASK-149: The patch brings no regression test. TASK-150: The patch changes only tests."
            evidence: []
          - name: mutation
            status: not_run
            summary: No task is about a missing or weak test.
            evidence: []
          - name: re_review
            status: passed
            summary: Each finding is resolved, and no new blocking fault was found.
            evidence: []
        level: checked
        verdicts:
          - reason: tls-verification-off no longer finds the fault, and the patch brings in nothing like it.
            taskId: TASK-149
            verdict: resolved
            judgedBy: tls-verification-off
          - reason: focused-test no longer finds the fault, and the patch brings in nothing like it.
            taskId: TASK-150
            verdict: resolved
            judgedBy: focused-test
  files:
    - path: src/agent.js
      status: reviewed
      reason: null
    - path: test/sum.test.js
      status: reviewed
      reason: null
applied:
  run:
    id: f6eaec1680aa
    state: complete
    branch: feat/applied
    commit: 4d67bbd367dde676a2b5fa1d7771406a7e660c1a
    fix_branch: fixpoint/feat-applied-f6eaec1680aa
    fix_commit: e9bf6d070b60811faf63aca583ec00564507bd34
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-009
      status: completed
      created: 2026-12-29T03:27:08Z
      updated: 2026-12-29T03:27:08Z
      branch: feat/applied
      commit: 4d67bbd
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for feat/applied
      activeForm: Reviewing test coverage for feat/applied
      title: "Test coverage review: feat/applied"
      summary: The built-in analysers checked 1 file (3 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/agent.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-016
      status: completed
      created: 2026-12-29T03:27:08Z
      updated: 2026-12-29T03:27:08Z
      branch: feat/applied
      commit: 4d67bbd
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-151
      subject: Business value review for feat/applied
      activeForm: Reviewing business value for feat/applied
      title: "Business value review: feat/applied"
      summary: "The built-in analysers checked 1 file (3 changed lines); no model looked. 1 finding (1 P0), blocking: TLS certificate verification is switched off (`src/agent.js:3`)."
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/agent.js
      recommendations: |-
        1. **Before merging**: TLS certificate verification is switched off (`src/agent.js:3`). Leave verification on. To trust a private authority, pass its certificate as `ca`.
        2. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 95
          category: security_vulnerability
          file: src/agent.js
          lines:
            - 3
            - 3
          title: TLS certificate verification is switched off
          description: The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.
          suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
          generated_task: TASK-151
          traces: []
          status: resolved
          status_reason: Fixed in e9bf6d0
          lifecycle: new
          raised_by:
            - tls-verification-off
      filtered_findings: []
  tasks:
    - id: TASK-151
      subject: "Fix security_vulnerability: TLS certificate verification is switched off"
      description: |-
        The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.

        Suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
      activeForm: Fixing security_vulnerability in src/agent.js
      status: completed
  attempts:
    - number: 1
      outcome: accepted
      reasons: []
      proof:
        gates:
          - name: patch
            status: passed
            summary: No new syntax error in 1 file.
            evidence: []
          - name: scope
            status: passed
            summary: 1 of 10 files and 2 of 500 lines.
            evidence:
              - text: src/agent.js +1 -1
                label: Changed by all fixes together
          - name: no_cheating
            status: passed
            summary: Found no weakened test or check, no suppression and no gutted code.
            evidence: []
          - name: checks
            status: passed
            summary: 1 check passed before the fix and after it.
            evidence:
              - text: |
                  TAP version 13
                  1..0
                  # tests 0
                  # suites 0
                  # pass 0
                  # fail 0
                  # cancelled 0
                  # skipped 0
                  # todo 0
                  # duration_ms 11.491657
                label: "Before the fix: `node --test` exited with status 0"
              - text: |
                  TAP version 13
                  1..0
                  # tests 0
                  # suites 0
                  # pass 0
                  # fail 0
                  # cancelled 0
                  # skipped 0
                  # todo 0
                  # duration_ms 8.604812
                label: "After the fix: `node --test` exited with status 0"
          - name: red_green
            status: not_run
            summary: The patch brings no regression test.
            evidence: []
          - name: mutation
            status: not_run
            summary: No task is about a missing or weak test.
            evidence: []
          - name: re_review
            status: passed
            summary: Each finding is resolved, and no new blocking fault was found.
            evidence: []
        level: checked
        verdicts:
          - reason: tls-verification-off no longer finds the fault, and the patch brings in nothing like it.
            taskId: TASK-151
            verdict: resolved
            judgedBy: tls-verification-off
  files:
    - path: src/agent.js
      status: reviewed
      reason: null
escalated:
  run:
    id: 1a553c232c28
    state: escalated
    branch: feat/escalated
    commit: 79b798f37dad7c2b1772757f9a9156857877f0c2
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: "The fixer repeated its rejected patch for TASK-152. Re-review: TASK-152 is not resolved. eval-of-non-literal still finds the fault, at src/escalated.js:2."
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-010
      status: completed
      created: 2026-12-29T03:27:12Z
      updated: 2026-12-29T03:27:12Z
      branch: feat/escalated
      commit: 79b798f
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for feat/escalated
      activeForm: Reviewing test coverage for feat/escalated
      title: "Test coverage review: feat/escalated"
      summary: The built-in analysers checked 1 file (3 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/escalated.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-017
      status: completed
      created: 2026-12-29T03:27:12Z
      updated: 2026-12-29T03:27:12Z
      branch: feat/escalated
      commit: 79b798f
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-152
      subject: Business value review for feat/escalated
      activeForm: Reviewing business value for feat/escalated
      title: "Business value review: feat/escalated"
      summary: "The built-in analysers checked 1 file (3 changed lines); no model looked. 1 finding (1 P0), blocking: eval runs text that is not a literal (`src/escalated.js:2`)."
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/escalated.js
      recommendations: |-
        1. **Before merging**: eval runs text that is not a literal (`src/escalated.js:2`). Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
        2. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 90
          category: security_vulnerability
          file: src/escalated.js
          lines:
            - 2
            - 2
          title: eval runs text that is not a literal
          description: "Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data."
          suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
          generated_task: TASK-152
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - eval-of-non-literal
      filtered_findings: []
  tasks:
    - id: TASK-152
      subject: "Fix security_vulnerability: eval runs text that is not a literal"
      description: |-
        Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data.

        Suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
      activeForm: Fixing security_vulnerability in src/escalated.js
      status: in_progress
  attempts:
    - number: 1
      outcome: rejected
      reasons:
        - "Re-review: TASK-152 is not resolved. eval-of-non-literal still finds the fault, at src/escalated.js:2."
      proof:
        gates:
          - name: patch
            status: passed
            summary: No new syntax error in 1 file.
            evidence: []
          - name: scope
            status: passed
            summary: 1 of 10 files and 1 of 500 lines.
            evidence:
              - text: src/escalated.js +1 -0
                label: Changed by all fixes together
          - name: no_cheating
            status: passed
            summary: Found no weakened test or check, no suppression and no gutted code.
            evidence: []
          - name: checks
            status: passed
            summary: 1 check passed before the fix and after it.
            evidence:
              - text: |
                  TAP version 13
                  1..0
                  # tests 0
                  # suites 0
                  # pass 0
                  # fail 0
                  # cancelled 0
                  # skipped 0
                  # todo 0
                  # duration_ms 12.730973
                label: "Before the fix: `node --test` exited with status 0"
              - text: |
                  TAP version 13
                  1..0
                  # tests 0
                  # suites 0
                  # pass 0
                  # fail 0
                  # cancelled 0
                  # skipped 0
                  # todo 0
                  # duration_ms 13.315228
                label: "After the fix: `node --test` exited with status 0"
          - name: red_green
            status: not_run
            summary: The attempt had already failed.
            evidence: []
          - name: mutation
            status: not_run
            summary: The attempt had already failed.
            evidence: []
          - name: re_review
            status: failed
            summary: TASK-152 is not resolved. eval-of-non-literal still finds the fault, at src/escalated.js:2.
            evidence: []
        level: rejected
        verdicts:
          - reason: eval-of-non-literal still finds the fault, at src/escalated.js:2.
            taskId: TASK-152
            verdict: not_resolved
            judgedBy: eval-of-non-literal
    - number: 2
      outcome: rejected
      reasons:
        - "Re-review: TASK-152 is not resolved. eval-of-non-literal still finds the fault, at src/escalated.js:2."
      proof:
        gates:
          - name: patch
            status: passed
            summary: No new syntax error in 1 file.
            evidence: []
          - name: scope
            status: passed
            summary: 1 of 10 files and 1 of 500 lines.
            evidence:
              - text: src/escalated.js +1 -0
                label: Changed by all fixes together
          - name: no_cheating
            status: passed
            summary: Found no weakened test or check, no suppression and no gutted code.
            evidence: []
          - name: checks
            status: passed
            summary: 1 check passed before the fix and after it.
            evidence:
              - text: |
                  TAP version 13
                  1..0
                  # tests 0
                  # suites 0
                  # pass 0
                  # fail 0
                  # cancelled 0
                  # skipped 0
                  # todo 0
                  # duration_ms 12.730973
                label: "Before the fix: `node --test` exited with status 0"
              - text: |
                  TAP version 13
                  1..0
                  # tests 0
                  # suites 0
                  # pass 0
                  # fail 0
                  # cancelled 0
                  # skipped 0
                  # todo 0
                  # duration_ms 15.58177
                label: "After the fix: `node --test` exited with status 0"
          - name: red_green
            status: not_run
            summary: The attempt had already failed.
            evidence: []
          - name: mutation
            status: not_run
            summary: The attempt had already failed.
            evidence: []
          - name: re_review
            status: failed
            summary: TASK-152 is not resolved. eval-of-non-literal still finds the fault, at src/escalated.js:2.
            evidence: []
        level: rejected
        verdicts:
          - reason: eval-of-non-literal still finds the fault, at src/escalated.js:2.
            taskId: TASK-152
            verdict: not_resolved
            judgedBy: eval-of-non-literal
  files:
    - path: src/escalated.js
      status: reviewed
      reason: null
waived:
  run:
    id: 2b68e39c29c2
    state: complete
    branch: feat/waived
    commit: b2ae51d4726517521922b71455c4212e5504118d
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-011
      status: completed
      created: 2026-12-29T03:27:17Z
      updated: 2026-12-29T03:27:17Z
      branch: feat/waived
      commit: b2ae51d
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for feat/waived
      activeForm: Reviewing test coverage for feat/waived
      title: "Test coverage review: feat/waived"
      summary: The built-in analysers checked 1 file (3 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/waived.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-018
      status: completed
      created: 2026-12-29T03:27:17Z
      updated: 2026-12-29T03:27:17Z
      branch: feat/waived
      commit: b2ae51d
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-153
      subject: Business value review for feat/waived
      activeForm: Reviewing business value for feat/waived
      title: "Business value review: feat/waived"
      summary: "The built-in analysers checked 1 file (3 changed lines); no model looked. 1 finding (1 P0), blocking: eval runs text that is not a literal (`src/waived.js:2`)."
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/waived.js
      recommendations: |-
        1. **Before merging**: eval runs text that is not a literal (`src/waived.js:2`). Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
        2. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 90
          category: security_vulnerability
          file: src/waived.js
          lines:
            - 2
            - 2
          title: eval runs text that is not a literal
          description: "Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data."
          suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
          generated_task: TASK-153
          traces: []
          status: waived
          status_reason: It ships on Friday.
          lifecycle: new
          raised_by:
            - eval-of-non-literal
      filtered_findings: []
  tasks:
    - id: TASK-153
      subject: "Fix security_vulnerability: eval runs text that is not a literal"
      description: |-
        Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data.

        Suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
      activeForm: Fixing security_vulnerability in src/waived.js
      status: cancelled
  attempts:
    - number: 1
      outcome: rejected
      reasons:
        - "Re-review: TASK-153 is not resolved. eval-of-non-literal still finds the fault, at src/waived.js:2."
      proof:
        gates:
          - name: patch
            status: passed
            summary: No new syntax error in 1 file.
            evidence: []
          - name: scope
            status: passed
            summary: 1 of 10 files and 1 of 500 lines.
            evidence:
              - text: src/waived.js +1 -0
                label: Changed by all fixes together
          - name: no_cheating
            status: passed
            summary: Found no weakened test or check, no suppression and no gutted code.
            evidence: []
          - name: checks
            status: passed
            summary: 1 check passed before the fix and after it.
            evidence:
              - text: |
                  TAP version 13
                  1..0
                  # tests 0
                  # suites 0
                  # pass 0
                  # fail 0
                  # cancelled 0
                  # skipped 0
                  # todo 0
                  # duration_ms 12.401665
                label: "Before the fix: `node --test` exited with status 0"
              - text: |
                  TAP version 13
                  1..0
                  # tests 0
                  # suites 0
                  # pass 0
                  # fail 0
                  # cancelled 0
                  # skipped 0
                  # todo 0
                  # duration_ms 8.581959
                label: "After the fix: `node --test` exited with status 0"
          - name: red_green
            status: not_run
            summary: The attempt had already failed.
            evidence: []
          - name: mutation
            status: not_run
            summary: The attempt had already failed.
            evidence: []
          - name: re_review
            status: failed
            summary: TASK-153 is not resolved. eval-of-non-literal still finds the fault, at src/waived.js:2.
            evidence: []
        level: rejected
        verdicts:
          - reason: eval-of-non-literal still finds the fault, at src/waived.js:2.
            taskId: TASK-153
            verdict: not_resolved
            judgedBy: eval-of-non-literal
    - number: 2
      outcome: rejected
      reasons:
        - "Re-review: TASK-153 is not resolved. eval-of-non-literal still finds the fault, at src/waived.js:2."
      proof:
        gates:
          - name: patch
            status: passed
            summary: No new syntax error in 1 file.
            evidence: []
          - name: scope
            status: passed
            summary: 1 of 10 files and 1 of 500 lines.
            evidence:
              - text: src/waived.js +1 -0
                label: Changed by all fixes together
          - name: no_cheating
            status: passed
            summary: Found no weakened test or check, no suppression and no gutted code.
            evidence: []
          - name: checks
            status: passed
            summary: 1 check passed before the fix and after it.
            evidence:
              - text: |
                  TAP version 13
                  1..0
                  # tests 0
                  # suites 0
                  # pass 0
                  # fail 0
                  # cancelled 0
                  # skipped 0
                  # todo 0
                  # duration_ms 12.401665
                label: "Before the fix: `node --test` exited with status 0"
              - text: |
                  TAP version 13
                  1..0
                  # tests 0
                  # suites 0
                  # pass 0
                  # fail 0
                  # cancelled 0
                  # skipped 0
                  # todo 0
                  # duration_ms 18.299298
                label: "After the fix: `node --test` exited with status 0"
          - name: red_green
            status: not_run
            summary: The attempt had already failed.
            evidence: []
          - name: mutation
            status: not_run
            summary: The attempt had already failed.
            evidence: []
          - name: re_review
            status: failed
            summary: TASK-153 is not resolved. eval-of-non-literal still finds the fault, at src/waived.js:2.
            evidence: []
        level: rejected
        verdicts:
          - reason: eval-of-non-literal still finds the fault, at src/waived.js:2.
            taskId: TASK-153
            verdict: not_resolved
            judgedBy: eval-of-non-literal
  files:
    - path: src/waived.js
      status: reviewed
      reason: null
cancelled:
  run:
    id: 399d047c53d1
    state: cancelled
    branch: feat/cancelled
    commit: ddabcef96108cb6f69aeed970e3a39029894ca6c
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-012
      status: completed
      created: 2026-12-29T03:27:22Z
      updated: 2026-12-29T03:27:22Z
      branch: feat/cancelled
      commit: ddabcef
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for feat/cancelled
      activeForm: Reviewing test coverage for feat/cancelled
      title: "Test coverage review: feat/cancelled"
      summary: The built-in analysers checked 1 file (3 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/agent.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-019
      status: completed
      created: 2026-12-29T03:27:22Z
      updated: 2026-12-29T03:27:22Z
      branch: feat/cancelled
      commit: ddabcef
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-154
      subject: Business value review for feat/cancelled
      activeForm: Reviewing business value for feat/cancelled
      title: "Business value review: feat/cancelled"
      summary: "The built-in analysers checked 1 file (3 changed lines); no model looked. 1 finding (1 P0), blocking: TLS certificate verification is switched off (`src/agent.js:3`)."
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/agent.js
      recommendations: |-
        1. **Before merging**: TLS certificate verification is switched off (`src/agent.js:3`). Leave verification on. To trust a private authority, pass its certificate as `ca`.
        2. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 95
          category: security_vulnerability
          file: src/agent.js
          lines:
            - 3
            - 3
          title: TLS certificate verification is switched off
          description: The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.
          suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
          generated_task: TASK-154
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - tls-verification-off
      filtered_findings: []
  tasks:
    - id: TASK-154
      subject: "Fix security_vulnerability: TLS certificate verification is switched off"
      description: |-
        The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.

        Suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
      activeForm: Fixing security_vulnerability in src/agent.js
      status: cancelled
  attempts: []
  files:
    - path: src/agent.js
      status: reviewed
      reason: null
traced:
  run:
    id: c64877902bdd
    state: awaiting_approval
    branch: feat/traced
    commit: 0edc6f1b6f1cdfbb08b8e21a00786bbc69ba21e5
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: null
        status: completed
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-013
      status: completed
      created: 2026-12-29T03:27:23Z
      updated: 2026-12-29T03:27:23Z
      branch: feat/traced
      commit: 0edc6f1
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for feat/traced
      activeForm: Reviewing test coverage for feat/traced
      title: "Test coverage review: feat/traced"
      summary: The built-in analysers checked 1 file (1 changed line); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/checkout.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-020
      status: completed
      created: 2026-12-29T03:27:23Z
      updated: 2026-12-29T03:27:23Z
      branch: feat/traced
      commit: 0edc6f1
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Business value review for feat/traced
      activeForm: Reviewing business value for feat/traced
      title: "Business value review: feat/traced"
      summary: The built-in analysers checked 1 file (1 changed line); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/checkout.js
      recommendations: "1. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that."
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-mlflow-001
      status: completed
      created: 2026-12-29T03:27:23Z
      updated: 2026-12-29T03:27:23Z
      branch: feat/traced
      commit: 0edc6f1
      review_type: mlflow
      version: 1.0.0
      pr_number: null
      reviewer_agent: mlflow-analyzer
      reviewer_model: builtin
      generated_tasks:
        - TASK-155
      subject: MLflow trace review for feat/traced
      activeForm: Reviewing MLflow traces for feat/traced
      title: "MLflow trace review: feat/traced"
      summary: "The built-in analysers checked 3 traces with 1 operation; no model looked. 1 finding (1 P1), blocking: checkout fails with Error: The bank refused (`src/checkout.js:1`)."
      metrics:
        traces_analyzed: 3
        total_tokens: 0
        total_cost_usd: null
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/checkout.js
      recommendations: |-
        1. **Before merging**: checkout fails with Error: The bank refused (`src/checkout.js:1`). Reproduce it with the inputs of one of these traces, and mend the cause.
        2. **Not checked**: only a model can find causes in the code. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 0
      p1_count: 1
      p2_count: 0
      findings:
        - id: F-001
          priority: P1
          confidence: 90
          category: error_pattern
          file: src/checkout.js
          lines:
            - 1
            - 1
          title: "checkout fails with Error: The bank refused"
          description: "3 of 3 calls failed this way (100%; the limit is 5%). 3 requests failed with it. For example: Error: The bank refused."
          suggestion: Reproduce it with the inputs of one of these traces, and mend the cause.
          generated_task: TASK-155
          traces:
            - tr-1
            - tr-2
            - tr-3
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - recurring-error
      filtered_findings: []
  tasks:
    - id: TASK-155
      subject: "Fix error_pattern: checkout fails with Error: The bank refused"
      description: |-
        3 of 3 calls failed this way (100%; the limit is 5%). 3 requests failed with it. For example: Error: The bank refused.

        Suggestion: Reproduce it with the inputs of one of these traces, and mend the cause.
      activeForm: Fixing error_pattern in src/checkout.js
      status: pending
  attempts: []
  files:
    - path: src/checkout.js
      status: reviewed
      reason: null
gated:
  run:
    id: 64c5ada6c9ee
    state: awaiting_approval
    branch: feat/agent
    commit: 39e0deab5cf9f8198d9e206661455bcc9f1abfb6
    fix_branch: null
    fix_commit: null
    base: 9be737a02e69638bd31a61ee007d8e6ec8292f11
    repository: /tmp/fixpoint-released/blog
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-002
      status: completed
      created: 2026-12-29T03:27:24Z
      updated: 2026-12-29T03:27:24Z
      branch: feat/agent
      commit: 39e0dea
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for feat/agent
      activeForm: Reviewing test coverage for feat/agent
      title: "Test coverage review: feat/agent"
      summary: The built-in analysers checked 1 file (3 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/bank.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-002
      status: completed
      created: 2026-12-29T03:27:24Z
      updated: 2026-12-29T03:27:24Z
      branch: feat/agent
      commit: 39e0dea
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-102
      subject: Business value review for feat/agent
      activeForm: Reviewing business value for feat/agent
      title: "Business value review: feat/agent"
      summary: "The built-in analysers checked 1 file (3 changed lines); no model looked. 1 finding (1 P0), blocking: TLS certificate verification is switched off (`src/bank.js:3`)."
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/bank.js
      recommendations: |-
        1. **Before merging**: TLS certificate verification is switched off (`src/bank.js:3`). Leave verification on. To trust a private authority, pass its certificate as `ca`.
        2. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 95
          category: security_vulnerability
          file: src/bank.js
          lines:
            - 3
            - 3
          title: TLS certificate verification is switched off
          description: The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.
          suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
          generated_task: TASK-102
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - tls-verification-off
      filtered_findings: []
  tasks:
    - id: TASK-102
      subject: "Fix security_vulnerability: TLS certificate verification is switched off"
      description: |-
        The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.

        Suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
      activeForm: Fixing security_vulnerability in src/bank.js
      status: pending
  attempts: []
  files:
    - path: src/bank.js
      status: reviewed
      reason: null
firstOnMain:
  run:
    id: 64cc1cf5462a
    state: superseded
    branch: main
    commit: 5f0e2e708f5298e56ac215b4a3c82ac497fc2219
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: 32ea68398585
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-014
      status: superseded
      created: 2026-12-29T03:27:25Z
      updated: 2026-12-29T03:27:26Z
      branch: main
      commit: 5f0e2e7
      review_type: test
      version: 2.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for main
      activeForm: Reviewing test coverage for main
      title: "Test coverage review: main"
      summary: The built-in analysers checked 1 file (3 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/legacy.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-021
      status: superseded
      created: 2026-12-29T03:27:25Z
      updated: 2026-12-29T03:27:26Z
      branch: main
      commit: 5f0e2e7
      review_type: value
      version: 2.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-156
      subject: Business value review for main
      activeForm: Reviewing business value for main
      title: "Business value review: main"
      summary: "The built-in analysers checked 1 file (3 changed lines); no model looked. 1 finding (1 P0), blocking: eval runs text that is not a literal (`src/legacy.js:2`)."
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/legacy.js
      recommendations: |-
        1. **Before merging**: eval runs text that is not a literal (`src/legacy.js:2`). Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
        2. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 90
          category: security_vulnerability
          file: src/legacy.js
          lines:
            - 2
            - 2
          title: eval runs text that is not a literal
          description: "Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data."
          suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
          generated_task: TASK-156
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - eval-of-non-literal
      filtered_findings: []
  tasks:
    - id: TASK-156
      subject: "Fix security_vulnerability: eval runs text that is not a literal"
      description: |-
        Whoever can influence this text can run any code with the program's rights: an input such as `process.exit()` is executed instead of being read as data.

        Suggestion: Parse the text as the data it is (JSON.parse, Number), or look the operation up in a fixed table.
      activeForm: Fixing security_vulnerability in src/legacy.js
      status: cancelled
  attempts: []
  files:
    - path: src/legacy.js
      status: reviewed
      reason: null
secondOnMain:
  run:
    id: 32ea68398585
    state: complete
    branch: main
    commit: a6c5cdfd6bfe8edf57b38a61ee25866262c48ed3
    fix_branch: null
    fix_commit: null
    base: 5f0e2e708f5298e56ac215b4a3c82ac497fc2219
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-015
      status: completed
      created: 2026-12-29T03:27:26Z
      updated: 2026-12-29T03:27:26Z
      branch: main
      commit: a6c5cdf
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for main
      activeForm: Reviewing test coverage for main
      title: "Test coverage review: main"
      summary: The built-in analysers checked 1 file (1 changed line); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/greeting.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-022
      status: completed
      created: 2026-12-29T03:27:26Z
      updated: 2026-12-29T03:27:26Z
      branch: main
      commit: a6c5cdf
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Business value review for main
      activeForm: Reviewing business value for main
      title: "Business value review: main"
      summary: The built-in analysers checked 1 file (1 changed line); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/greeting.js
      recommendations: "1. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that."
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
  tasks: []
  attempts: []
  files:
    - path: src/greeting.js
      status: reviewed
      reason: null
detached:
  run:
    id: 1f891cc01521
    state: awaiting_approval
    branch: detached-8e62b20
    commit: 8e62b204d6bc46a2da81b5e927a0de885a6c91a0
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-016
      status: completed
      created: 2026-12-29T03:27:27Z
      updated: 2026-12-29T03:27:27Z
      branch: detached-8e62b20
      commit: 8e62b20
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for detached-8e62b20
      activeForm: Reviewing test coverage for detached-8e62b20
      title: "Test coverage review: detached-8e62b20"
      summary: The built-in analysers checked 1 file (3 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/spike.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-023
      status: completed
      created: 2026-12-29T03:27:27Z
      updated: 2026-12-29T03:27:27Z
      branch: detached-8e62b20
      commit: 8e62b20
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-157
      subject: Business value review for detached-8e62b20
      activeForm: Reviewing business value for detached-8e62b20
      title: "Business value review: detached-8e62b20"
      summary: "The built-in analysers checked 1 file (3 changed lines); no model looked. 1 finding (1 P0), blocking: TLS certificate verification is switched off (`src/spike.js:3`)."
      metrics:
        files_reviewed: 1
        review_duration_seconds: 0
      files:
        - src/spike.js
      recommendations: |-
        1. **Before merging**: TLS certificate verification is switched off (`src/spike.js:3`). Leave verification on. To trust a private authority, pass its certificate as `ca`.
        2. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 95
          category: security_vulnerability
          file: src/spike.js
          lines:
            - 3
            - 3
          title: TLS certificate verification is switched off
          description: The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.
          suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
          generated_task: TASK-157
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - tls-verification-off
      filtered_findings: []
  tasks:
    - id: TASK-157
      subject: "Fix security_vulnerability: TLS certificate verification is switched off"
      description: |-
        The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.

        Suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
      activeForm: Fixing security_vulnerability in src/spike.js
      status: pending
  attempts: []
  files:
    - path: src/spike.js
      status: reviewed
      reason: null
uncommitted:
  run:
    id: 5ca2680548b9
    state: awaiting_approval
    branch: feat/draft
    commit: 4f730b80473d8337375e035a6dbc2e084388194c
    fix_branch: null
    fix_commit: null
    base: afd425014e6b6d99d64399e76128c3b29429e376
    repository: /tmp/fixpoint-released/shop
    problem: null
    superseded_by: null
    reviewers:
      - type: test
        reason: null
        status: completed
      - type: value
        reason: null
        status: completed
      - type: mlflow
        reason: No trace source. Give a trace file, or set mlflow.tracking_uri.
        status: not_applicable
    warnings: []
    severity_threshold: medium
    usage:
      calls: 0
      inputTokens: 0
      cachedTokens: 0
      outputTokens: 0
      costUsd: 0
  reviews:
    - id: REVIEW-test-017
      status: completed
      created: 2026-12-29T03:27:27Z
      updated: 2026-12-29T03:27:27Z
      branch: feat/draft
      commit: 4f730b8
      review_type: test
      version: 1.0.0
      pr_number: null
      reviewer_agent: test-reviewer
      reviewer_model: builtin
      generated_tasks: []
      subject: Test coverage review for feat/draft
      activeForm: Reviewing test coverage for feat/draft
      title: "Test coverage review: feat/draft"
      summary: The built-in analysers checked 2 files (4 changed lines); no model looked. There is nothing to report.
      metrics:
        files_reviewed: 2
        review_duration_seconds: 0
      files:
        - README.md
        - src/draft.js
      recommendations: |-
        1. **Not measured**: add a coverage report to see which changed lines no test runs.
        2. **Not checked**: only a model can find missing edge cases. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 0
      p0_count: 0
      p1_count: 0
      p2_count: 0
      findings: []
      filtered_findings: []
    - id: REVIEW-value-024
      status: completed
      created: 2026-12-29T03:27:27Z
      updated: 2026-12-29T03:27:27Z
      branch: feat/draft
      commit: 4f730b8
      review_type: value
      version: 1.0.0
      pr_number: null
      reviewer_agent: value-reviewer
      reviewer_model: builtin
      generated_tasks:
        - TASK-158
      subject: Business value review for feat/draft
      activeForm: Reviewing business value for feat/draft
      title: "Business value review: feat/draft"
      summary: "The built-in analysers checked 2 files (4 changed lines); no model looked. 1 finding (1 P0), blocking: TLS certificate verification is switched off (`src/draft.js:3`)."
      metrics:
        files_reviewed: 2
        review_duration_seconds: 0
      files:
        - README.md
        - src/draft.js
      recommendations: |-
        1. **Before merging**: TLS certificate verification is switched off (`src/draft.js:3`). Leave verification on. To trust a private authority, pass its certificate as `ca`.
        2. **Not checked**: only a model can find wrong logic or a poor fit with the architecture. Set ANTHROPIC_API_KEY for that.
      type: review
      findings_count: 1
      p0_count: 1
      p1_count: 0
      p2_count: 0
      findings:
        - id: F-001
          priority: P0
          confidence: 95
          category: security_vulnerability
          file: src/draft.js
          lines:
            - 3
            - 3
          title: TLS certificate verification is switched off
          description: The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.
          suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
          generated_task: TASK-158
          traces: []
          status: open
          status_reason: null
          lifecycle: new
          raised_by:
            - tls-verification-off
      filtered_findings: []
  tasks:
    - id: TASK-158
      subject: "Fix security_vulnerability: TLS certificate verification is switched off"
      description: |-
        The connection accepts any certificate. Someone on the network path can pose as the server, and read or change everything that is sent, credentials included.

        Suggestion: Leave verification on. To trust a private authority, pass its certificate as `ca`.
      activeForm: Fixing security_vulnerability in src/draft.js
      status: pending
  attempts: []
  files:
    - path: README.md
      status: reviewed
      reason: null
    - path: src/draft.js
      status: reviewed
      reason: null
