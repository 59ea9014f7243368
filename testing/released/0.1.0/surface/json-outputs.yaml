fixpoint show --json:
  run: &run-2
    id: string
    state: string
    branch: string
    commit: string
    fix_branch: unknown
    fix_commit: unknown
    base: string
    repository: string
    problem: unknown
    superseded_by: unknown
    reviewers:
      '[]':
        type: string
        reason: string
        status: string
    warnings:
      '[]': unknown
    severity_threshold: string
    usage:
      calls: number
      inputTokens: number
      cachedTokens: number
      outputTokens: number
      costUsd: number
  reviews:
    '[]':
      id: string
      status: string
      created: string
      updated: string
      branch: string
      commit: string
      review_type: string
      version: string
      pr_number: unknown
      reviewer_agent: string
      reviewer_model: string
      generated_tasks:
        '[]': string
      subject: string
      activeForm: string
      title: string
      summary: string
      metrics:
        files_reviewed: number
        review_duration_seconds: number
      files:
        '[]': string
      recommendations: string
      type: string
      findings_count: number
      p0_count: number
      p1_count: number
      p2_count: number
      findings: &findings-5
        '[]':
          id: string
          priority: string
          confidence: number
          category: string
          file: string
          lines:
            '[]': number
          title: string
          description: string
          suggestion: string
          generated_task: string
          traces:
            '[]': unknown
          status: string
          status_reason: unknown
          lifecycle: string
          raised_by:
            '[]': string
      filtered_findings: &filtered_findings-7
        '[]':
          id: string
          priority: string
          confidence: number
          category: string
          file: string
          lines:
            '[]': number
          title: string
          description: string
          suggestion: string
          generated_task: unknown
          traces:
            '[]': unknown
          status: string
          status_reason: string
          lifecycle: string
          raised_by:
            '[]': string
  tasks:
    '[]':
      id: string
      subject: string
      description: string
      activeForm: string
      status: string
  attempts:
    '[]': unknown
  files:
    '[]':
      path: string
      status: string
      reason: unknown
fixpoint review --json: &json-9
  run: *run-2
  reviews: &reviews-10
    '[]':
      id: string
      status: string
      created: string
      updated: string
      branch: string
      commit: string
      review_type: string
      version: string
      pr_number: unknown
      reviewer_agent: string
      reviewer_model: string
      generated_tasks:
        '[]': string
      subject: string
      activeForm: string
      title: string
      summary: string
      metrics:
        files_reviewed: number
        review_duration_seconds: number
      files:
        '[]': string
      recommendations: string
      type: string
      findings_count: number
      p0_count: number
      p1_count: number
      p2_count: number
      findings: *findings-5
      filtered_findings:
        '[]': unknown
  tasks:
    '[]':
      id: string
      subject: string
      description: string
      activeForm: string
      status: string
  attempts:
    '[]': unknown
  files:
    '[]':
      path: string
      status: string
      reason: unknown
fixpoint approve --json:
  run:
    id: string
    state: string
    branch: string
    commit: string
    fix_branch: unknown
    fix_commit: unknown
    base: string
    repository: string
    problem: string
    superseded_by: unknown
    reviewers:
      '[]':
        type: string
        reason: string
        status: string
    warnings:
      '[]': unknown
    severity_threshold: string
    usage:
      calls: number
      inputTokens: number
      cachedTokens: number
      outputTokens: number
      costUsd: number
  reviews: *reviews-10
  tasks:
    '[]':
      id: string
      subject: string
      description: string
      activeForm: string
      status: string
  attempts:
    '[]':
      number: number
      outcome: string
      reasons:
        '[]': string
      proof:
        gates:
          '[]':
            name: string
            status: string
            summary: string
            evidence:
              '[]': unknown
        level: string
        verdicts:
          '[]': unknown
  files:
    '[]':
      path: string
      status: string
      reason: unknown
fixpoint apply --json:
  run:
    id: string
    state: string
    branch: string
    commit: string
    fix_branch: string
    fix_commit: string
    base: string
    repository: string
    problem: unknown
    superseded_by: unknown
    reviewers:
      '[]':
        type: string
        reason: string
        status: string
    warnings:
      '[]': unknown
    severity_threshold: string
    usage:
      calls: number
      inputTokens: number
      cachedTokens: number
      outputTokens: number
      costUsd: number
  reviews: &reviews-18
    '[]':
      id: string
      status: string
      created: string
      updated: string
      branch: string
      commit: string
      review_type: string
      version: string
      pr_number: unknown
      reviewer_agent: string
      reviewer_model: string
      generated_tasks:
        '[]': string
      subject: string
      activeForm: string
      title: string
      summary: string
      metrics:
        files_reviewed: number
        review_duration_seconds: number
      files:
        '[]': string
      recommendations: string
      type: string
      findings_count: number
      p0_count: number
      p1_count: number
      p2_count: number
      findings: &findings-20
        '[]':
          id: string
          priority: string
          confidence: number
          category: string
          file: string
          lines:
            '[]': number
          title: string
          description: string
          suggestion: string
          generated_task: string
          traces:
            '[]': unknown
          status: string
          status_reason: string
          lifecycle: string
          raised_by:
            '[]': string
      filtered_findings:
        '[]': unknown
  tasks:
    '[]':
      id: string
      subject: string
      description: string
      activeForm: string
      status: string
  attempts:
    '[]':
      number: number
      outcome: string
      reasons:
        '[]': unknown
      proof: &proof-24
        gates:
          '[]':
            name: string
            status: string
            summary: string
            evidence:
              '[]':
                text: string
                label: string
        level: string
        verdicts:
          '[]':
            reason: string
            taskId: string
            verdict: string
            judgedBy: string
  files:
    '[]':
      path: string
      status: string
      reason: unknown
fixpoint dismiss --json:
  run:
    id: string
    state: string
    branch: string
    commit: string
    fix_branch: unknown
    fix_commit: unknown
    base: unknown
    repository: string
    problem: unknown
    superseded_by: unknown
    reviewers:
      '[]':
        type: string
        reason: unknown
        status: string
    warnings:
      '[]': string
    severity_threshold: string
    usage:
      calls: number
      inputTokens: number
      cachedTokens: number
      outputTokens: number
      costUsd: number
  reviews:
    '[]':
      id: string
      status: string
      created: string
      updated: string
      branch: string
      commit: string
      review_type: string
      version: string
      pr_number: number
      reviewer_agent: string
      reviewer_model: string
      generated_tasks:
        '[]': string
      subject: string
      activeForm: string
      title: string
      summary: string
      metrics:
        files_reviewed: number
        review_duration_seconds: number
        risk_level: string
      files:
        '[]': string
      recommendations: string
      type: string
      findings_count: number
      p0_count: number
      p1_count: number
      p2_count: number
      findings: *findings-20
      filtered_findings:
        '[]': unknown
  tasks:
    '[]':
      id: string
      subject: string
      description: string
      activeForm: string
      status: string
  attempts:
    '[]': unknown
  files:
    '[]':
      path: string
      status: string
      reason: unknown
fixpoint retry --json: *json-9
fixpoint waive --json:
  run: *run-2
  reviews: *reviews-18
  tasks:
    '[]':
      id: string
      subject: string
      description: string
      activeForm: string
      status: string
  attempts:
    '[]':
      number: number
      outcome: string
      reasons:
        '[]': string
      proof: *proof-24
  files:
    '[]':
      path: string
      status: string
      reason: unknown
fixpoint cancel --json: *json-9
fixpoint import --json:
  reviews:
    '[]':
      id: string
      status: string
      created: string
      updated: string
      branch: string
      commit: string
      review_type: string
      version: string
      pr_number: unknown
      reviewer_agent: string
      reviewer_model: string
      generated_tasks:
        '[]': string
      subject: string
      activeForm: string
      title: string
      summary: string
      metrics:
        files_reviewed: number
        review_duration_seconds: number
      files:
        '[]': string
      recommendations: string
      type: string
      findings_count: number
      p0_count: number
      p1_count: number
      p2_count: number
      findings: *findings-5
      filtered_findings: *filtered_findings-7
      file: string
      outcome: string
      database_id: string
      run_id: string
      run_state: string
  errors:
    '[]':
      file: string
      message: string
  warnings:
    '[]': unknown
fixpoint config check --json:
  code_review_dispatch:
    enabled: boolean
    triggers:
      '[]': string
    severity_threshold: string
    fix_threshold: string
    confidence_threshold: number
    max_fix_iterations: number
    timeout_seconds: number
    approval: string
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
        key_env: string
    prices:
      '[]':
        model: string
        input: number
        output: number
    budget_usd: number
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
      command:
        '[]': string
      env:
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
      tracking_uri: string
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
    webhook_url: string
    export_dir: string
fixpoint doctor --json:
  ok: boolean
  checks:
    '[]':
      name: string
      status: string
      detail: string
      remedy: string
fixpoint user list --json:
  '[]':
    id: string
    email: string
    role: string
    createdAt: string
fixpoint token list --json:
  '[]':
    id: string
    userId: string
    name: string
    role: string
    createdAt: string
    lastUsedAt: unknown
    user:
      id: string
      email: string
      role: string
      createdAt: string
fixpoint watch --dry-run --json:
  message_type: string
  trigger: string
  session_id: string
  files_modified:
    '[]': string
