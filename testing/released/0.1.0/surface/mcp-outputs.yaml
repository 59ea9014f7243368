request_review:
  run:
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
  tasks:
    '[]':
      subject: string
      description: string
      activeForm: string
list_findings:
  run_id: string
  state: string
  findings:
    '[]':
      review: string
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
get_tasks:
  run_id: string
  state: string
  tasks:
    '[]':
      subject: string
      description: string
      activeForm: string
get_run:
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
      findings:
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
      proof:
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
