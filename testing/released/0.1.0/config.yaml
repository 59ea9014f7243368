# Every key of the release, away from its default, in the spellings that it accepts.
another_tool:
  ignored: true
code_review_dispatch:
  enabled: off
  triggers: [zen_mcp_codereview, task_complete, code_changes_done, commit]
  severity_threshold: Low
  fix_threshold: P2
  confidence_threshold: 0.7
  max_fix_iterations: "5"
  timeout_seconds: 120
  approval: auto
  auto_apply: yes
  focus_areas: [money]
  models:
    review: [claude-opus-5-5, local/small]
    fix: local/small
  providers:
    - { name: local, base_url: "http://127.0.0.1:8000/v1", key_env: LOCAL_KEY }
  prices:
    - { model: local/small, input: 0.5, output: 1.5 }
  budget_usd: 2.5
  max_concurrency: 2
  ignore: ["vendor/**"]
  disabled_rules: [swallowed-error]
  analyzers:
    - { name: lint, command: ./lint --sarif }
  fix_agent: { command: [./fix, --quiet], env: [FIXER_MODE] }
  setup: npm ci
  checks: [npm test, npm run lint]
  check_timeout_seconds: 90
  require_proof: true
  protected_paths: ["migrations/**"]
  scope_check: { enabled: false, max_file_changes: 3, max_line_changes: 40 }
  mlflow:
    tracking_uri: http://127.0.0.1:5000
    experiments: [shop]
    lookback_hours: 24
    max_traces: 200
    max_cost_usd: 0.1
    max_tokens: 5000
    max_latency_ms: 800
    max_model_latency_ms: 9000
    max_error_rate: 0.1
    max_repeated_calls: 4
    max_untraced_share: 0.25
  webhook_url: http://127.0.0.1:9000/hook
  export_dir: reviews
