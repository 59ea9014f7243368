repositories.list:
  kind: '"query"'
  input: {}
repositories.get:
  kind: '"query"'
  input:
    repositoryId: string
    ref?: string
repositories.add:
  kind: '"mutation"'
  input:
    source: string
repositories.trust:
  kind: '"mutation"'
  input:
    repositoryId: string
    values: &values-3
      enabled?: boolean
      triggers?:
        '[]': '"zen_mcp_codereview" | "task_complete" | "code_changes_done" | "commit"'
      severity_threshold?: '"critical" | "high" | "medium" | "low"'
      fix_threshold?: '"critical" | "high" | "medium" | "low"'
      confidence_threshold?: number
      max_fix_iterations?: number
      timeout_seconds?: number
      approval?: '"manual" | "auto"'
      auto_apply?: boolean
      focus_areas?:
        '[]': string
      models?:
        review?:
          '[]': string
        fix?:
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
      budget_usd?: number | null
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
        - '"default" | "claude-code"'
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
      scope_check?:
        enabled?: boolean
        max_file_changes?: number
        max_line_changes?: number
      mlflow?:
        tracking_uri?: string | null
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
      webhook_url?: string | null
      export_dir?: string | null
repositories.createExample:
  kind: '"mutation"'
  input: {}
runs.start:
  kind: '"mutation"'
  input:
    source: string
    base?: string
    head?: string
    uncommitted?: boolean
    reviewers?:
      '[]': '"test" | "value" | "mlflow"'
    config?: *values-3
    attachments?:
      '[]':
        kind: '"coverage" | "traces" | "sarif"'
        name: string
        text: string
    intent?: string
    prNumber?: number
runs.inbox:
  kind: '"query"'
  input: {}
runs.waiting:
  kind: '"query"'
  input: {}
runs.list:
  kind: '"query"'
  input:
    q?: string
    repository?: string
    branch?: string
    after?: string
    before?: string
    status?: '"working" | "queued" | "reviewing" | "awaiting_approval" | "fixing" | "verifying" | "ready_to_apply" | "escalated" | "failed" | "complete" | "cancelled" | "superseded"'
runs.changes:
  kind: '"subscription"'
  input: {}
runs.get:
  kind: '"query"'
  input:
    runId: string
    version?: number
runs.report:
  kind: '"query"'
  input:
    runId: string
    version?: number
runs.plan:
  kind: '"query"'
  input:
    runId: string
    version?: number
runs.log:
  kind: '"query"'
  input:
    runId: string
    version?: number
    after: number
runs.poll:
  kind: '"query"'
  input:
    runId: string
    version?: number
    after: number
runs.events:
  kind: '"subscription"'
  input:
    runId: string
    version?: number
    lastEventId?: string | null
runs.approve:
  kind: '"mutation"'
  input:
    runId: string
    version?: number
    tasks?:
      '[]': string
    guidance?: string
runs.applyFix:
  kind: '"mutation"'
  input:
    runId: string
    version?: number
runs.cancel:
  kind: '"mutation"'
  input:
    runId: string
    version?: number
runs.retry:
  kind: '"mutation"'
  input:
    runId: string
    version?: number
    attempts?: number
    guidance?: string
runs.takeByHand:
  kind: '"mutation"'
  input:
    runId: string
    version?: number
runs.waive:
  kind: '"mutation"'
  input:
    runId: string
    version?: number
    reason: string
    keepFixes?: boolean
reviews.export:
  kind: '"mutation"'
  input:
    runId: string
    out: string
reviews.tree:
  kind: '"query"'
  input:
    runId: string
reviews.branches:
  kind: '"query"'
  input:
    repositoryId: string
reviews.firstPage:
  kind: '"query"'
  input:
    repositoryId: string
    branch: string
reviews.page:
  kind: '"query"'
  input:
    '[]':
      name: string
      runId: string
      key: string
reviews.sarif:
  kind: '"query"'
  input:
    runId: string
reviews.import:
  kind: '"mutation"'
  input:
    repositoryId: string
    files:
      '[]':
        name: string
        base64: string
findings.dismiss:
  kind: '"mutation"'
  input:
    runId: string
    version?: number
    findings:
      '[]': string
    reason: string
findings.reopen:
  kind: '"mutation"'
  input:
    runId: string
    version?: number
    findings:
      '[]': string
    asTask?: boolean
findings.setPriority:
  kind: '"mutation"'
  input:
    runId: string
    version?: number
    findings:
      '[]': string
    priority: '"P0" | "P1" | "P2" | "P3"'
browse.reviews:
  kind: '"query"'
  input:
    q?: string
    repository?: string
    branch?: string
    reviewer?: '"test" | "value" | "mlflow"'
    priority?: '"P0" | "P1" | "P2" | "P3"'
    category?: string
    after?: string
    before?: string
    status?: '"pending" | "in_progress" | "completed" | "superseded"'
browse.findings:
  kind: '"query"'
  input:
    q?: string
    repository?: string
    branch?: string
    reviewer?: '"test" | "value" | "mlflow"'
    priority?: '"P0" | "P1" | "P2" | "P3"'
    category?: string
    after?: string
    before?: string
    status?: '"open" | "resolved" | "dismissed" | "waived" | "filtered"'
    scope?: '"all"'
browse.tasks:
  kind: '"query"'
  input:
    q?: string
    repository?: string
    branch?: string
    reviewer?: '"test" | "value" | "mlflow"'
    priority?: '"P0" | "P1" | "P2" | "P3"'
    category?: string
    after?: string
    before?: string
    status?: '"pending" | "in_progress" | "completed" | "cancelled"'
browse.branches:
  kind: '"query"'
  input:
    repository?: string
browse.review:
  kind: '"query"'
  input:
    id: string
browse.changes:
  kind: '"query"'
  input:
    earlier: string
    later: string
browse.diff:
  kind: '"query"'
  input:
    runId: string
    path?: string
browse.file:
  kind: '"query"'
  input:
    runId: string
    path: string
browse.markdown:
  kind: '"query"'
  input:
    runId: string
    type: '"test" | "value" | "mlflow"'
browse.task:
  kind: '"query"'
  input:
    id: string
settings.get:
  kind: '"query"'
  input:
    repositoryId: string | null
settings.save:
  kind: '"mutation"'
  input:
    repositoryId: string | null
    values: *values-3
settings.edit:
  kind: '"mutation"'
  input:
    repositoryId: string | null
    version: number
    set: *values-3
    reset:
      '[]': string
settings.history:
  kind: '"query"'
  input:
    repositoryId: string | null
    cursor?: number | null
settings.findingGroups:
  kind: '"query"'
  input:
    repositoryId: string | null
settings.testModels:
  kind: '"mutation"'
  input:
    repositoryId: string | null
settings.exportYaml:
  kind: '"query"'
  input:
    repositoryId: string | null
    values: '"own" | "effective"'
settings.readYaml:
  kind: '"mutation"'
  input:
    name: string
    text: string
insights.get:
  kind: '"query"'
  input:
    repositoryId: string | null
    period: '"7d" | "30d" | "90d" | "12m"'
operate.checkup:
  kind: '"mutation"'
  input:
    gitDir: string | null
operate.backup:
  kind: '"mutation"'
  input:
    file: string
operate.prune:
  kind: '"mutation"'
  input:
    days?: number
account.me:
  kind: '"query"'
  input: {}
account.tokens:
  kind: '"query"'
  input: {}
account.createToken:
  kind: '"mutation"'
  input:
    name: string
    role?: '"viewer" | "approver" | "admin"'
account.revokeToken:
  kind: '"mutation"'
  input:
    id: string
users.list:
  kind: '"query"'
  input: {}
users.add:
  kind: '"mutation"'
  input:
    email: string
    role: '"viewer" | "approver" | "admin"'
    password: string
users.setRole:
  kind: '"mutation"'
  input:
    email: string
    role: '"viewer" | "approver" | "admin"'
users.setPassword:
  kind: '"mutation"'
  input:
    email: string
    password: string
users.createToken:
  kind: '"mutation"'
  input:
    email: string
    name: string
    role?: '"viewer" | "approver" | "admin"'
users.remove:
  kind: '"mutation"'
  input:
    email: string
gate.hook:
  kind: '"mutation"'
  input:
    event:
      - sessionId: string
        cwd: string
        transcript: string | null
        kind: '"start"'
      - sessionId: string
        cwd: string
        transcript: string | null
        kind: '"prompt"'
        text: string
      - sessionId: string
        cwd: string
        transcript: string | null
        kind: '"zen_review"'
        call:
          input: {}
          result: string
      - sessionId: string
        cwd: string
        transcript: string | null
        kind: '"task_completed"'
        subject: string
      - sessionId: string
        cwd: string
        transcript: string | null
        kind: '"stop"'
        lastMessage: string
        inBackground: boolean
      - sessionId: string
        cwd: string
        transcript: string | null
        kind: '"end"'
        prompted: boolean
    awaited?: string
gate.commit:
  kind: '"mutation"'
  input:
    cwd: string
    commit: string
gate.beginWatch:
  kind: '"mutation"'
  input:
    sessionId: string
    cwd: string
    beganAt: number
    start?:
      base: string | null
      settingsCommit: string
    config?: *values-3
    intent?: string
gate.activity:
  kind: '"mutation"'
  input:
    runId: string
    version?: number
    lines:
      '[]':
        actor: string
        text: string
gate.finishWatch:
  kind: '"mutation"'
  input:
    sessionId: string
    cwd: string
    beganAt: number
    start?:
      base: string | null
      settingsCommit: string
    config?: *values-3
    intent?: string
    runId: string
    triggers:
      '[]': '"zen_mcp_codereview" | "task_complete" | "code_changes_done" | "commit"'
    edited: boolean
    failure: string | null
gate.requestReview:
  kind: '"mutation"'
  input:
    cwd: string
    intent?: string
gate.latestRun:
  kind: '"query"'
  input:
    cwd: string
gate.openTasks:
  kind: '"query"'
  input:
    runId: string
    version?: number
gate.coverage:
  kind: '"query"'
  input:
    repositoryId: string | null
    period: '"7d" | "30d" | "90d" | "12m"'
