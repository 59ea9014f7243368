code_review_dispatch:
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
