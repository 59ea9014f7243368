repositories.list:
  '[]':
    id: string
    name: string
    path: string
    gitDir: string
    cloneUrl: null | string
    createdAt: string
repositories.get:
  config: &config-2
    enabled: boolean
    triggers:
      '[]': '"code_changes_done" | "commit" | "task_complete" | "zen_mcp_codereview"'
    severity_threshold: '"critical" | "high" | "low" | "medium"'
    fix_threshold: '"critical" | "high" | "low" | "medium"'
    confidence_threshold: number
    max_fix_iterations: number
    timeout_seconds: number
    approval: '"auto" | "manual"'
    auto_apply: boolean
    focus_areas:
      '[]': string
    models:
      review:
        '[]': string
      fix:
        '[]': string
    providers:
      '[]':
        name: string
        base_url: string
        key_env?: string
    prices:
      '[]':
        model: string
        input: number
        output: number
    budget_usd: null | number
    max_concurrency: number
    ignore:
      '[]': string
    disabled_rules:
      '[]': string
    analyzers:
      '[]':
        name: string
        command: string
    fix_agent:
      - '"claude-code" | "default"'
      - command:
          '[]': string
        env?:
          '[]': string
    setup:
      '[]': string
    checks:
      '[]': string
    check_timeout_seconds: number
    require_proof: boolean
    protected_paths:
      '[]': string
    scope_check:
      enabled: boolean
      max_file_changes: number
      max_line_changes: number
    mlflow:
      tracking_uri: null | string
      experiments:
        '[]': string
      lookback_hours: number
      max_traces: number
      max_cost_usd: number
      max_tokens: number
      max_latency_ms: number
      max_model_latency_ms: number
      max_error_rate: number
      max_repeated_calls: number
      max_untraced_share: number
    webhook_url: null | string
    export_dir: null | string
  layers:
    command_line?: &command_line-5
      enabled?: boolean
      triggers?:
        '[]': '"code_changes_done" | "commit" | "task_complete" | "zen_mcp_codereview"'
      severity_threshold?: '"critical" | "high" | "low" | "medium"'
      fix_threshold?: '"critical" | "high" | "low" | "medium"'
      confidence_threshold?: number
      max_fix_iterations?: number
      timeout_seconds?: number
      approval?: '"auto" | "manual"'
      auto_apply?: boolean
      focus_areas?:
        '[]': string
      providers?:
        '[]':
          name: string
          base_url: string
          key_env?: string
      prices?:
        '[]':
          model: string
          input: number
          output: number
      budget_usd?: null | number
      max_concurrency?: number
      ignore?:
        '[]': string
      disabled_rules?:
        '[]': string
      analyzers?:
        '[]':
          name: string
          command: string
      fix_agent?:
        - '"claude-code" | "default"'
        - command:
            '[]': string
          env?:
            '[]': string
      setup?:
        '[]': string
      checks?:
        '[]': string
      check_timeout_seconds?: number
      require_proof?: boolean
      protected_paths?:
        '[]': string
      webhook_url?: null | string
      export_dir?: null | string
      models?:
        review?:
          '[]': string
        fix?:
          '[]': string
      scope_check?:
        enabled?: boolean
        max_file_changes?: number
        max_line_changes?: number
      mlflow?:
        tracking_uri?: null | string
        experiments?:
          '[]': string
        lookback_hours?: number
        max_traces?: number
        max_cost_usd?: number
        max_tokens?: number
        max_latency_ms?: number
        max_model_latency_ms?: number
        max_error_rate?: number
        max_repeated_calls?: number
        max_untraced_share?: number
    default?: *command_line-5
    file?: *command_line-5
    global?: *command_line-5
    repository?: *command_line-5
  untrusted:
    - 'null'
    - &untrusted-7
      file: string
      hash: string
      values: *command_line-5
  warnings:
    '[]': string
  repository:
    id: string
    name: string
    path: string
    gitDir: string
    cloneUrl: null | string
    createdAt: string
  branches:
    '[]':
      name: string
      commit: string
      subject: string
      committedAt: string
  currentBranch: null | string
  defaultBranch: null | string
  suggested:
    setup:
      '[]': string
    checks:
      '[]': string
  reviewModels:
    names:
      '[]': string
    problem: null | string
repositories.add:
  repository:
    id: string
    name: string
    path: string
    gitDir: string
    cloneUrl: null | string
    createdAt: string
  checkout: string
repositories.trust: never
repositories.createExample: &createExample-8
  id: string
  repositoryId: string
  state: '"awaiting_approval" | "cancelled" | "complete" | "escalated" | "failed" | "fixing" | "queued" | "ready_to_apply" | "reviewing" | "superseded" | "verifying" | "working"'
  version: number
  lastEvent: number
  title: string
  trigger: string
  intent: null | string
  sessionId: null | string
  prNumber: null | number
  branch: string
  onBranch: boolean
  checkout: string
  baseCommit: null | string
  commit: string
  uncommitted: boolean
  reviewers:
    '[]': '"mlflow" | "test" | "value"'
  warnings:
    '[]': string
  settingsCommit: null | string
  fixStart: string
  lastAttempt: number
  guidance: null | string
  fixBranch: null | string
  fixCommit: null | string
  problem: null | string
  supersededById: null | string
  createdAt: string
  stateSince: string
  settings: *config-2
  commandLineConfig: *command_line-5
  reviewerStatuses:
    '[]':
      type: '"mlflow" | "test" | "value"'
      status: '"completed" | "failed" | "not_applicable"'
      reason: null | string
  externalFindings:
    '[]':
      reviewType: '"mlflow" | "test" | "value"'
      category: string
      priority: '"P0" | "P1" | "P2" | "P3"'
      confidence: number
      file: null | string
      lines:
        - 'null'
        - '[]': number
      title: string
      description: string
      suggestion: string
      evidence: null | string
      traces:
        '[]': string
      origin:
        - kind: '"rule"'
          rule: string
          hasRewrite: boolean
        - kind: '"model"'
          model: string
        - kind: '"sarif"'
          tool: string
          rule: string
          analyzer: null | string
        - kind: '"coverage"'
        - kind: '"traces"'
          rule: string
        - kind: '"external"'
          source: string
  usage:
    calls: number
    inputTokens: number
    cachedTokens: number
    outputTokens: number
    costUsd: null | number
runs.start: *createExample-8
runs.inbox:
  waiting: &waiting-12
    '[]':
      attempts: number
      blocking:
        P0: number
        P1: number
        P2: number
        P3: number
      deadline:
        - 'null'
        - priority: '"P0" | "P1" | "P2" | "P3"'
          at: string
      noModelLooked: boolean
      aReviewerFailed: boolean
      branch: string
      createdAt: string
      id: string
      lastAttempt: number
      problem: null | string
      repository:
        name: string
      state: '"awaiting_approval" | "cancelled" | "complete" | "escalated" | "failed" | "fixing" | "queued" | "ready_to_apply" | "reviewing" | "superseded" | "verifying" | "working"'
      stateSince: string
      title: string
  inProgress: *waiting-12
  recent: *waiting-12
runs.waiting: number
runs.list:
  rows: *waiting-12
  newer: null | string
  older: null | string
runs.changes:
  '[]':
    runIds:
      '[]': string
    listsChanged: boolean
runs.get:
  run: *createExample-8
  repository:
    id: string
    name: string
    path: string
    gitDir: string
    cloneUrl: null | string
    createdAt: string
  reviews:
    '[]': &reviews-17
      id: string
      repositoryId: string
      runId: string
      key: string
      type: '"mlflow" | "test" | "value"'
      version: string
      status: '"completed" | "in_progress" | "pending" | "superseded"'
      branch: string
      commit: string
      prNumber: null | number
      reviewerAgent: string
      reviewerModel: string
      subject: string
      activeForm: string
      title: string
      summary: string
      recommendations: string
      files:
        '[]': string
      supersededById: null | string
      createdAt: string
      updatedAt: string
      metrics:
        files_reviewed?: number
        review_duration_seconds?: number
        coverage_delta_percent?: number
        '*':
          - null | string | number | boolean
          - '[]': unknown
          - '*': unknown
      extra:
        frontmatter?:
          '*':
            - null | string | number | boolean
            - '[]': unknown
            - '*': unknown
        json?:
          '*':
            - null | string | number | boolean
            - '[]': unknown
            - '*': unknown
        sections?:
          '[]':
            heading: string
            markdown: string
      details:
        uncoveredLines?:
          '*':
            '[]': number
        traceStats?:
          traces: number
          operations:
            '[]':
              name: string
              calls: number
              errors: number
              tokens: number
              costUsd: null | number
              p50Ms: number
              p95Ms: number
              p99Ms: number
          errorClusters:
            '[]':
              message: string
              operation: string
              count: number
        filesRead?:
          '[]': string
      usage:
        - 'null'
        - calls: number
          inputTokens: number
          cachedTokens: number
          outputTokens: number
          costUsd: null | number
  findings: &findings-21
    '[]': &findings-22
      id: string
      repositoryId: string
      runId: string
      reviewId: string
      key: string
      position: number
      branch: string
      reviewType: '"mlflow" | "test" | "value"'
      category: string
      priority: '"P0" | "P1" | "P2" | "P3"'
      confidence: number
      file: null | string
      title: string
      description: string
      suggestion: string
      evidence: null | string
      traces:
        '[]': string
      raisedBy:
        '[]': string
      identity: string
      lifecycle: '"new" | "ongoing" | "regressed"'
      status: '"dismissed" | "filtered" | "open" | "resolved" | "waived"'
      statusReason: null | string
      statusAt: null | string
      superseded: boolean
      createdAt: string
      lines:
        - 'null'
        - '[]': number
      origin:
        - kind: '"rule"'
          rule: string
          hasRewrite: boolean
        - kind: '"model"'
          model: string
        - kind: '"sarif"'
          tool: string
          rule: string
          analyzer: null | string
        - kind: '"coverage"'
        - kind: '"traces"'
          rule: string
        - kind: '"external"'
          source: string
      filter:
        - 'null'
        - kind: '"ungrounded"'
          reason: string
        - kind: '"refuted"'
          reason: string
        - kind: '"duplicate"'
          reason: string
          ofIdentity: string
      extra:
        '*':
          - null | string | number | boolean
          - '[]': unknown
          - '*': unknown
  tasks: &tasks-23
    '[]':
      id: string
      repositoryId: string
      runId: string
      findingId: string
      key: string
      subject: string
      description: string
      activeForm: string
      status: '"cancelled" | "completed" | "in_progress" | "pending"'
      approvedBy: null | string
      fixCommit: null | string
      createdAt: string
  attempts:
    '[]':
      id: string
      runId: string
      number: number
      start: string
      guidance: null | string
      outcome: null | "accepted" | "error" | "rejected"
      reasons:
        '[]': string
      keptTasks:
        '[]': string
      createdAt: string
      proof:
        - 'null'
        - &proof-27
          level: '"checked" | "proven" | "rejected"'
          gates:
            '[]':
              name: '"checks" | "mutation" | "no_cheating" | "patch" | "re_review" | "red_green" | "scope"'
              status: '"failed" | "not_run" | "passed"'
              summary: string
              evidence:
                '[]':
                  label: string
                  text: string
          verdicts:
            '[]':
              taskId: string
              verdict: '"cannot_tell" | "not_resolved" | "resolved"'
              reason: string
              judgedBy: string
      keptProof:
        - 'null'
        - *proof-27
      keptPatch: null | string
      groups:
        '[]':
          attemptId: string
          position: number
          taskIds:
            '[]': string
          fixer: string
          note: string
          error: null | string
          outcome: null | "accepted" | "error" | "rejected"
          reasons:
            '[]': string
          proof:
            - 'null'
            - *proof-27
          patch: string
  files:
    '[]':
      path: string
      status: '"reused" | "reviewed" | "skipped"'
      reason: null | string
  steps:
    '[]':
      id: string
      runId: string
      kind: '"apply" | "fix" | "review" | "verify"'
      status: '"cancelled" | "done" | "failed" | "pending" | "running"'
      actor: string
      token: number
      takeovers: number
      leaseUntil: null | string
      createdAt: string
      startedAt: null | string
      finishedAt: null | string
      spans:
        '[]':
          id: string
          runId: string
          stepId: string
          name: string
          failed: boolean
          startedAt: string
          finishedAt: null | string
runs.report:
  run:
    id: string
    state: '"awaiting_approval" | "cancelled" | "complete" | "escalated" | "failed" | "fixing" | "queued" | "ready_to_apply" | "reviewing" | "superseded" | "verifying" | "working"'
    branch: string
    commit: string
    fix_branch: null | string
    fix_commit: null | string
    base: null | string
    repository: string
    problem: null | string
    superseded_by: null | string
    reviewers:
      '[]':
        type: '"mlflow" | "test" | "value"'
        status: '"completed" | "failed" | "not_applicable"'
        reason: null | string
    warnings:
      '[]': string
    severity_threshold: '"critical" | "high" | "low" | "medium"'
    usage:
      calls: number
      inputTokens: number
      cachedTokens: number
      outputTokens: number
      costUsd: null | number
  reviews:
    '[]':
      id: string
      version: string
      status: '"completed" | "in_progress" | "pending" | "superseded"'
      created: string
      updated: string
      branch: string
      commit: string
      pr_number: null | number
      reviewer_agent: string
      reviewer_model: string
      review_type: '"mlflow" | "test" | "value"'
      generated_tasks:
        '[]': string
      subject: string
      activeForm: string
      title: string
      summary: string
      metrics:
        files_reviewed?: number
        review_duration_seconds?: number
        coverage_delta_percent?: number
        '*':
          - null | string | number | boolean
          - '[]': unknown
          - '*': unknown
      files:
        '[]': string
      recommendations: string
      type: '"review"'
      findings_count: number
      p0_count: number
      p1_count: number
      p2_count: number
      findings: &findings-38
        '[]':
          id: string
          priority: '"P0" | "P1" | "P2" | "P3"'
          confidence: number
          category: string
          file: null | string
          lines:
            - 'null'
            - '[]': number
          title: string
          description: string
          suggestion: string
          generated_task: null | string
          traces:
            '[]': string
          status: '"dismissed" | "filtered" | "open" | "resolved" | "waived"'
          status_reason: null | string
          lifecycle: '"new" | "ongoing" | "regressed"'
          raised_by:
            '[]': string
      filtered_findings: *findings-38
  tasks:
    '[]':
      subject: string
      description: string
      activeForm: string
      id: string
      status: '"cancelled" | "completed" | "in_progress" | "pending"'
  attempts:
    '[]':
      number: number
      outcome: '"accepted" | "error" | "rejected"'
      reasons:
        '[]': string
      proof:
        - 'null'
        - *proof-27
  files:
    '[]':
      path: string
      status: '"reused" | "reviewed" | "skipped"'
      reason: null | string
runs.plan:
  config: *config-2
  fixers:
    names:
      '[]': string
    problem: null | string
  rewritesOnly: boolean
  beyondFixer:
    '[]': string
  untrusted:
    - 'null'
    - *untrusted-7
runs.log: &log-43
  '[]': &log-44
    runId: string
    number: number
    at: string
    kind: '"activity" | "decision" | "message" | "transition"'
    actor: string
    text: string
    fromState: null | "awaiting_approval" | "cancelled" | "complete" | "escalated" | "failed" | "fixing" | "queued" | "ready_to_apply" | "reviewing" | "superseded" | "verifying" | "working"
    toState: null | "awaiting_approval" | "cancelled" | "complete" | "escalated" | "failed" | "fixing" | "queued" | "ready_to_apply" | "reviewing" | "superseded" | "verifying" | "working"
    message:
      - 'null'
      - message_type: '"DISPATCH_AGENT"'
        agent_type: '"code_review" | "fix" | "verify"'
        context:
          task_id: string
          parent_session: string
          files_modified:
            '[]': string
          review_config:
            models:
              '[]': string
            severity_threshold: '"critical" | "high" | "low" | "medium"'
            focus_areas:
              '[]': string
          issues?: &issues-47
            '[]':
              task_id: string
              subject: string
              description: string
              activeForm: string
              priority: '"P0" | "P1" | "P2" | "P3"'
              severity: '"critical" | "high" | "low" | "medium"'
              category: string
              file: null | string
              lines:
                - 'null'
                - '[]': number
              evidence: null | string
          guidance?: null | string
          attempt?: number
          previous_attempt?:
            - 'null'
            - patch: string
              reasons:
                '[]': string
          scope?:
            max_file_changes: number
            max_line_changes: number
          checks?:
            '[]': string
        success_criteria:
          '*': boolean
        callback:
          on_complete: '"PARSE_REVIEW_RESULTS" | "RECORD_VERDICT" | "VERIFY_FIX"'
          on_error: '"RETRY_OR_ESCALATE" | "RETRY_OR_SKIP"'
      - message_type: '"REVIEW_TRIGGERED"'
        trigger: string
        session_id: null | string
        files_modified:
          '[]': string
      - message_type: '"AGENT_RESPONSE"'
        agent_type: '"code_review" | "fix" | "verify"'
        success: boolean
        summary: string
      - message_type: '"FIX_REQUIRED"'
        issues: *issues-47
      - message_type: '"ESCALATION_REQUIRED"'
        reason: string
      - message_type: '"TASK_COMPLETE"'
        reason: string
      - message_type: '"ERROR"'
        error: string
runs.poll:
  events: *log-43
  busy: boolean
runs.events:
  '[]':
    id: string
    data: *log-44
runs.approve: *createExample-8
runs.applyFix: *createExample-8
runs.cancel: *createExample-8
runs.retry: *createExample-8
runs.takeByHand:
  branch: string
runs.waive: *createExample-8
reviews.export:
  '[]': string
reviews.tree:
  branch: string
  folder: string
  files:
    '*': string
reviews.branches:
  '[]':
    branch: string
    folder: string
    reviews: number
reviews.firstPage:
  files:
    '*': string
  later:
    '[]':
      '[]':
        name: string
        runId: string
        key: string
reviews.page:
  '*': string
reviews.sarif: string
reviews.import:
  reviews:
    '[]':
      id: string
      version: string
      status: '"completed" | "in_progress" | "pending" | "superseded"'
      created: string
      updated: string
      branch: string
      commit: string
      pr_number: null | number
      reviewer_agent: string
      reviewer_model: string
      review_type: '"mlflow" | "test" | "value"'
      generated_tasks:
        '[]': string
      subject: string
      activeForm: string
      title: string
      summary: string
      metrics:
        files_reviewed?: number
        review_duration_seconds?: number
        coverage_delta_percent?: number
        '*':
          - null | string | number | boolean
          - '[]': unknown
          - '*': unknown
      files:
        '[]': string
      recommendations: string
      type: '"review"'
      findings_count: number
      p0_count: number
      p1_count: number
      p2_count: number
      findings: *findings-38
      filtered_findings: *findings-38
      file: string
      outcome: '"imported" | "unchanged" | "updated"'
      database_id: string
      run_id: string
      run_state: '"awaiting_approval" | "cancelled" | "complete" | "escalated" | "failed" | "fixing" | "queued" | "ready_to_apply" | "reviewing" | "superseded" | "verifying" | "working"'
  errors:
    '[]':
      file: string
      message: string
  warnings:
    '[]':
      file: string
      message: string
findings.dismiss: *createExample-8
findings.reopen: *createExample-8
findings.setPriority: *createExample-8
browse.reviews:
  rows:
    '[]':
      counts:
        P0: number
        P1: number
        P2: number
        P3: number
      branch: string
      commit: string
      createdAt: string
      id: string
      key: string
      repository:
        name: string
      reviewerModel: string
      status: '"completed" | "in_progress" | "pending" | "superseded"'
      title: string
      type: '"mlflow" | "test" | "value"'
  newer: null | string
  older: null | string
browse.findings:
  rows:
    '[]':
      branch: string
      category: string
      confidence: number
      createdAt: string
      file: null | string
      firstLine: null | number
      id: string
      priority: '"P0" | "P1" | "P2" | "P3"'
      repository:
        name: string
      reviewId: string
      status: '"dismissed" | "filtered" | "open" | "resolved" | "waived"'
      superseded: boolean
      title: string
  newer: null | string
  older: null | string
browse.tasks:
  rows:
    '[]':
      createdAt: string
      finding:
        branch: string
        file: null | string
        priority: '"P0" | "P1" | "P2" | "P3"'
      id: string
      key: string
      repository:
        name: string
      status: '"cancelled" | "completed" | "in_progress" | "pending"'
      subject: string
  newer: null | string
  older: null | string
browse.branches:
  '[]': string
browse.review:
  review: *reviews-17
  run: *createExample-8
  repository:
    id: string
    name: string
    path: string
    gitDir: string
    cloneUrl: null | string
    createdAt: string
  findings: *findings-21
  tasks: *tasks-23
  files:
    '[]':
      path: string
      status: '"reused" | "reviewed" | "skipped"'
      reason: null | string
  versions:
    '[]':
      id: number
      reviewId: string
      version: string
      reason: string
      at: string
  neighbours:
    ofRun:
      '[]':
        commit: string
        id: string
        key: string
        status: '"completed" | "in_progress" | "pending" | "superseded"'
        type: '"mlflow" | "test" | "value"'
    previous:
      - 'null'
      - commit: string
        id: string
        key: string
        status: '"completed" | "in_progress" | "pending" | "superseded"'
        type: '"mlflow" | "test" | "value"'
    next:
      - 'null'
      - commit: string
        id: string
        key: string
        status: '"completed" | "in_progress" | "pending" | "superseded"'
        type: '"mlflow" | "test" | "value"'
    latest:
      - 'null'
      - commit: string
        id: string
        key: string
        status: '"completed" | "in_progress" | "pending" | "superseded"'
        type: '"mlflow" | "test" | "value"'
browse.changes:
  new: *findings-21
  ongoing: *findings-21
  regressed: *findings-21
  resolved: *findings-21
  unchecked: *findings-21
browse.diff:
  - kind: '"available"'
    files:
      '[]':
        path: string
        oldPath: null | string
        kind: '"added" | "deleted" | "modified" | "renamed"'
        content: '"binary" | "submodule" | "symlink" | "text"'
        oldBlob: null | string
        newBlob: null | string
        modeChanged: boolean
        additions: number
        deletions: number
        hunks:
          - 'null'
          - '[]':
              oldStart: number
              newStart: number
              lines:
                '[]': string
  - kind: '"unavailable"'
    reason: string
browse.file: null | string
browse.markdown:
  name: string
  text: string
browse.task:
  task:
    id: string
    repositoryId: string
    runId: string
    findingId: string
    key: string
    subject: string
    description: string
    activeForm: string
    status: '"cancelled" | "completed" | "in_progress" | "pending"'
    approvedBy: null | string
    fixCommit: null | string
    createdAt: string
    finding: *findings-22
  run: *createExample-8
  repository:
    id: string
    name: string
    path: string
    gitDir: string
    cloneUrl: null | string
    createdAt: string
  reviewKey: string
  attempts:
    '[]':
      number: number
      createdAt: string
      fixer: string
      outcome: null | "accepted" | "error" | "rejected"
      reasons:
        '[]': string
      verdict:
        - 'null'
        - taskId: string
          verdict: '"cannot_tell" | "not_resolved" | "resolved"'
          reason: string
          judgedBy: string
      patch: string
settings.get:
  fileProblem: null | string
  untrustedKeys:
    '[]': string
  version: number
  own:
    '*': unknown
  inherited:
    '*': unknown
  inheritedFrom:
    '*': '"command_line" | "default" | "file" | "global" | "repository"'
  warnings:
    '[]': string
  keys:
    '[]':
      name: string
      isSet: boolean
  hasWebhookVariable: boolean
settings.save: never
settings.edit: never
settings.history:
  entries:
    '[]':
      version: number
      actor: string
      at: string
      changes:
        '[]':
          key: string
          before?: unknown
          after?: unknown
  nextCursor: null | number
settings.findingGroups:
  '[]':
    findings: number
    accepted: number
    dismissed: number
    priority: '"P0" | "P1" | "P2" | "P3"'
    confidence: number
settings.testModels:
  '[]':
    model: string
    ok: boolean
    reason: null | string
    lifecycle: null | "active" | "deprecated" | "retired"
    retiresAt: null | string
settings.exportYaml: string
settings.readYaml:
  values:
    '*': unknown
  warnings:
    '[]': string
insights.get:
  unit: '"day" | "month" | "week"'
  findings:
    '[]':
      start: string
      P0: number
      P1: number
      P2: number
      P3: number
  attempts:
    '[]':
      number: number
      accepted: number
      rejected: number
      error: number
  resolution:
    '[]':
      priority: '"P0" | "P1" | "P2" | "P3"'
      resolved: number
      medianMs: number
      p90Ms: number
  sources:
    '[]':
      findings: number
      accepted: number
      dismissed: number
      kind: '"model" | "rule"'
      name: string
  spend:
    '[]':
      runs: number
      unpricedRuns: number
      tokens: number
      costUsd: null | number
      start: string
  totalSpend:
    runs: number
    unpricedRuns: number
    tokens: number
    costUsd: null | number
operate.checkup:
  '[]':
    - name: string
      detail: string
      status: '"ok"'
      remedy: 'null'
    - name: string
      detail: string
      status: '"failed" | "warning"'
      remedy: string
operate.backup:
  rows: number
  folders:
    '[]': string
  warnings:
    '[]': string
operate.prune:
  - 'null'
  - days: number
    activityLines: number
    attachments: number
    cacheEntries: number
    logFiles: number
account.me:
  kind: '"local" | "session" | "token"'
  role: '"admin" | "approver" | "viewer"'
  actor: string
account.tokens:
  '[]':
    id: string
    userId: string
    name: string
    role: '"admin" | "approver" | "viewer"'
    createdAt: string
    lastUsedAt: null | string
    user:
      id: string
      email: string
      role: '"admin" | "approver" | "viewer"'
      createdAt: string
account.createToken: string
account.revokeToken: never
users.list:
  '[]':
    id: string
    email: string
    role: '"admin" | "approver" | "viewer"'
    createdAt: string
users.add: never
users.setRole: never
users.setPassword: never
users.createToken: string
users.remove: never
gate.hook:
  - kind: '"pass"'
  - kind: '"notice"'
    text: string
  - kind: '"block"'
    text: string
  - kind: '"wait"'
    runId: string
gate.commit:
  - 'null'
  - *createExample-8
gate.beginWatch:
  - 'null'
  - *createExample-8
gate.activity: never
gate.finishWatch: *createExample-8
gate.requestReview: *createExample-8
gate.latestRun: *createExample-8
gate.openTasks:
  '[]':
    subject: string
    description: string
    activeForm: string
gate.coverage:
  finished: number
  unreviewed: number
  unattended: number
  listed:
    '[]':
      id: string
      title: string
      repository: null | string
      finishedAt: string
      reason: string
      run:
        - 'null'
        - id: string
          state: '"awaiting_approval" | "cancelled" | "complete" | "escalated" | "failed" | "fixing" | "queued" | "ready_to_apply" | "reviewing" | "superseded" | "verifying" | "working"'
          branch: string
